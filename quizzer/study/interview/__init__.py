"""The timed mock interview."""

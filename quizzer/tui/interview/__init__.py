"""The screens of a mock interview."""

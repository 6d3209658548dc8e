"""The topics screen."""

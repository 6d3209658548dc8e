"""The plan up to an interview date."""

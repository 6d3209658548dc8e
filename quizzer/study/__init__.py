"""The activities, with no knowledge of any screen."""

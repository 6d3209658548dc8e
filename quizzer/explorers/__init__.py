"""Interactive plots: their numbers and their wording, with no screen."""

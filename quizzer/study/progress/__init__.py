"""How the learner is getting on: the figures, and the report that words them."""

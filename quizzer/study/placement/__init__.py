"""The placement check, which finds out what the learner knows already."""

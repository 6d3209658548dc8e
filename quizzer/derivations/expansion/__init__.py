"""Turns a line about vectors, matrices, sums and expectations into scalars, at concrete sizes."""

"""Decides whether a line is true, by sampling it and then asking SymPy for a proof."""

"""A terminal spaced-repetition trainer for machine-learning fundamentals.

The Python API is what `__all__` lists. Scripts should use the commands and their `--json` output.
"""

__version__ = "0.2.0"
__all__ = ["__version__"]

"""Pictures as rows of characters, in plain Python so that showing one needs no NumPy."""

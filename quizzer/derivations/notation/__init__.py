"""Reads a line of algebra into trees, and displays trees as algebra."""

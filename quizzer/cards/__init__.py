"""Reads and writes Markdown deck files. docs/reference/decks.md describes the format."""

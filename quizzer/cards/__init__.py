"""Markdown deck files, read into cards. docs/reference/decks.md describes the format."""

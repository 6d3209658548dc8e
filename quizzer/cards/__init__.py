"""Markdown deck files, read into cards. docs/decks.md describes the format."""

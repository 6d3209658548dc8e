"""Reads and writes backups and other programs' files, with no knowledge of a collection."""

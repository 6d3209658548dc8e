"""Other programs' files, and backups: read and written with no knowledge of a collection."""

"""Builders for `sheet.picture` and `sheet.sketch`, a module a subject."""

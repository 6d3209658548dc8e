"""Builders for `sheet.picture` and `sheet.sketch`, with one module for each subject."""

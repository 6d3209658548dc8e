"""The progress screen and its charts."""

"""Finding, reading and changing cards. docs/reference/browser.md is its manual."""

"""Finding, reading and changing cards. docs/browser.md is its manual."""

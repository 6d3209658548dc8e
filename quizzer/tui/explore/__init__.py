"""The explorers: a list to choose from, and the screen that runs one."""

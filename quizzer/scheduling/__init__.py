"""When each card is next asked: pure functions of the log, with no clock and no storage."""

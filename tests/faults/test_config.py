"""A faulty config.toml."""

import pytest

from tests.faults.homes import GOOD, REVIEW, files_in
from tests.faults.processes import run, start_on_terminal


@pytest.mark.parametrize(
    "content",
    [
        b"new_per_day = \n",
        b"\xff\xfe\0\0",
        b"[new_per_day]\n",
        b'deck_folders = ["~notes/cards"]',
        b'deck_folders = ["a\\u0000b"]',
    ],
)
def test_it_is_named_and_nothing_changes(home, content):
    (home / "config.toml").write_bytes(content)
    before = files_in(home)
    assert str(home / "config.toml") in run(*REVIEW, typed=GOOD).fails()
    assert files_in(home) == before


def test_the_home_screen_names_it_too(home):
    (home / "config.toml").write_text("theme = 'blue'")
    assert 'theme must be "dark" or "light"' in start_on_terminal().fails()

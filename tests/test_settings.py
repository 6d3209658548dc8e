from datetime import time

import pytest

from quizzer.errors import QuizzerError
from quizzer.settings import Home


def configured(home, content):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Home(home)


@pytest.mark.parametrize(
    "text",
    ["day_starts_at = 5", '\ufeffDay-Starts-At = "5:00"\r\n', "\n\nday_starts_at = 05:00:00"],
)
def test_settings_are_read_as_people_write_them(home, text):
    assert configured(home, text).settings().day_starts_at == time(5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("new_per_dya = 3", "Did you mean new_per_day"),
        ("new_per_day = -1", "whole number"),
        ("day_starts_at = 25", "24-hour"),
        ("deck_folders = [1]", "list of folders"),
        ("theme = dark", "line 1"),
        ("theme = 'dark'".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_faulty_config_names_the_cause(home, content, cause):
    with pytest.raises(QuizzerError, match=cause):
        configured(home, content).settings()


def test_remembering_a_setting_keeps_the_rest_of_the_file(home):
    configured(home, "# mine\nTheme = 'dark'\nnew_per_day = 3\n").remember("theme", "light")
    assert (home / "config.toml").read_text() == "# mine\nTheme = 'light'\nnew_per_day = 3\n"


def test_extra_deck_folders_are_read_and_a_missing_one_is_reported(tmp_path, open_collection):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "extra.md").write_text("Q: a\nA: b\n")
    collection = open_collection(deck_folders=[str(tmp_path / "notes"), "nowhere"])
    assert "extra" in collection.store.cards.decks()
    assert "nowhere does not exist" in collection.faults()[0]

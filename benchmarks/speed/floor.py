"""The least that a program on these libraries can do: open SQLite, and swap a Static on a key."""

import sys

from sqlalchemy import create_engine, text
from textual.app import App
from textual.widgets import Static


class Floor(App):
    swaps = 0

    def compose(self):
        yield Static("Floor 0")

    def on_key(self):
        self.swaps += 1
        self.query_one(Static).update(f"Floor {self.swaps}")


with create_engine(f"sqlite:///{sys.argv[1]}").connect() as connection:
    connection.execute(text("SELECT count(*) FROM sqlite_master"))
Floor().run()

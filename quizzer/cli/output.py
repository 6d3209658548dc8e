"""Printing, for people and for programs."""

import json
import shutil
import textwrap
from collections.abc import Mapping
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def emit(record: Mapping[str, Any]) -> None:
    click.echo(json.dumps(record, default=str))


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def wrapped(text: str, indent: str = "", hang: int = 3) -> str:
    following = " " * (len(indent) + hang)
    return textwrap.fill(
        text, width(), initial_indent=indent, subsequent_indent=following, break_on_hyphens=False
    )

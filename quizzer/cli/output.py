"""Printing, for people and for programs."""

import io
import json
import os
import shutil
import sys
import textwrap
from collections.abc import Mapping
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def emit(record: Mapping[str, Any]) -> None:
    click.echo(json.dumps(record, default=str))


def tolerate_encodings() -> None:
    """A character that the locale lacks is printed by name, so that a minus is never lost."""
    handlers = ((sys.stdin, "replace"), (sys.stdout, "namereplace"), (sys.stderr, "namereplace"))
    for stream, errors in handlers:
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def disconnect(*descriptors: int) -> None:
    """Makes these file descriptors read as ended, and drops what is written to them."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100))


def wrapped(text: str, indent: str = "", hang: int = 3) -> str:
    following = " " * (len(indent) + hang)
    return textwrap.fill(
        text, width(), initial_indent=indent, subsequent_indent=following, break_on_hyphens=False
    )

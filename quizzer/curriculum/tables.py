"""A strict reader for the TOML files in data/.

A dataclass describes a table: its fields are the keys, its annotations are their types, and a field
with a default is optional. Its `__post_init__` may raise a QuizzerError, which is given a place.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from quizzer.errors import QuizzerError, unknown_name

_Shape = TypeVar("_Shape")
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def read_tables(path: Path, shape: type[_Shape]) -> dict[str, _Shape]:
    """Returns the file's top-level tables by id, in the order in which they are written."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise QuizzerError(f"{path}: The file is not UTF-8. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise QuizzerError(f"{path}: The file is not valid TOML: {error}.") from error
    tables = {}
    for name, table in document.items():
        if not isinstance(table, dict):
            raise QuizzerError(f"{path}: {name} is not a table. Start each entry with [its-id].")
        if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
            raise QuizzerError(
                f"{place_of(path, name)}: An id is made of lower-case words joined by hyphens."
            )
        tables[name] = read_table(table, shape, place_of(path, name))
    return tables


def place_of(path: Path | str, table: str) -> str:
    return f"{path}, [{table}]"


def require_known(place: str, noun: str, name: str, known: Iterable[str], remedy: str = "") -> None:
    if name not in known:
        raise QuizzerError(f"{place}: {unknown_name(noun, name, known, remedy)}")


def read_table(table: dict[str, Any], shape: Any, place: str) -> Any:
    keys = {field.name: field for field in fields(shape)}
    for key in table:
        require_known(place, "key", key, keys, f"The keys are {', '.join(keys)}.")
    for key, field in keys.items():
        if key not in table and field.default is MISSING and field.default_factory is MISSING:
            raise QuizzerError(f"{place}: The key {key} is missing. Add it.")
    values = {key: _read_value(table[key], keys[key].type, f"{place}, {key}") for key in table}
    try:
        return shape(**values)
    except QuizzerError as error:
        raise QuizzerError(f"{place}: {error}") from error


def _read_value(value: Any, annotation: Any, place: str) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return value
    if is_dataclass(annotation):
        return read_table(_require_type(value, dict, place), annotation, place)
    if origin is Mapping:
        pairs = _require_type(value, dict, place).items()
        return {key: _read_value(item, arguments[1], f"{place}, {key}") for key, item in pairs}
    if origin in (tuple, Sequence):
        items = _require_type(value, list, place)
        if origin is Sequence or arguments[-1] is Ellipsis:
            arguments = arguments[:1] * len(items)
        if len(items) != len(arguments):
            raise QuizzerError(f"{place}: This must have {len(arguments)} items, not {len(items)}.")
        return tuple(
            _read_value(item, arguments[index], f"{place}, item {index + 1}")
            for index, item in enumerate(items)
        )
    return _require_type(value, annotation, place)


def _require_type(value: Any, expected: type, place: str) -> Any:
    if type(value) is not expected:  # isinstance would take true for a whole number
        found = _TYPE_NAMES.get(type(value), value)
        raise QuizzerError(f"{place}: This must be {_TYPE_NAMES[expected]}, not {found}.")
    return value

"""As much of the protocol buffer wire format as Anki's few small messages need."""

from collections import defaultdict
from typing import Any

_VARINT, _LENGTH_PREFIXED = 0, 2
_FIXED_BYTES = {1: 8, 5: 4}


def fields(message: bytes) -> dict[int, list[Any]]:
    """Returns the integers or bytes under each field number. Raises ValueError if cut off."""
    found: dict[int, list[Any]] = defaultdict(list)
    position = 0
    while position < len(message):
        key, position = _varint(message, position)
        number, wire_type = divmod(key, 8)
        if wire_type == _VARINT:
            value, position = _varint(message, position)
            found[number].append(value)
            continue
        if wire_type == _LENGTH_PREFIXED:
            length, position = _varint(message, position)
        else:
            length = _FIXED_BYTES.get(wire_type, len(message) + 1)
        if position + length > len(message):
            raise ValueError("a record is cut off")
        found[number].append(message[position : position + length])
        position += length
    return found


def text(message: dict[int, list[Any]], number: int) -> str:
    return b"".join(message[number]).decode(errors="replace")


def _varint(message: bytes, position: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(message[position : position + 10]):
        value |= (byte & 0x7F) << (7 * count)
        if byte < 0x80:
            return value, position + count + 1
    raise ValueError("a record is cut off")

"""Reading TOML into the schema, with errors that name the key."""

import re
import tomllib
from dataclasses import is_dataclass
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from renderer.design.blocks import check_backslashes, check_keys
from renderer.design.schema import DesignTable
from renderer.errors import DesignError, key_name, located, quote, unknown

_TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_REMEDIES = {
    "'\\'": "put the pattern between '''",
    "Invalid value": 'put text between straight quotes, as in "#ff0000"',
    "Expected newline": 'put text between straight quotes, as in "200mm"',
}


def parse_design(text: str) -> DesignTable:
    check_keys(text)
    check_backslashes(text)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        remedy = next((fix for sign, fix in _REMEDIES.items() if sign in cause), "correct the TOML")
        raise DesignError(f"{place.rstrip(')')}: {cause}; {remedy}") from None
    except (RecursionError, ValueError):
        raise DesignError("a value is too long or too deeply nested; correct the TOML") from None
    _check(data, DesignTable, "")
    return msgspec.convert(data, DesignTable)


def _check(value: object, kind: Any, path: str) -> None:
    """Validate from the leaves up, since msgspec's own paths leave out the names of tiles."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise DesignError(f"{path}: the number is too large")
    table = next(filter(is_dataclass, (kind, *get_args(kind))), None)
    if isinstance(value, dict) and get_origin(kind) is dict:
        for key, entry in value.items():
            _check(entry, get_args(kind)[1], f"{path}.{key_name(key)}")
    elif isinstance(value, dict) and table:
        known = get_type_hints(table)
        for key, entry in value.items():
            if key not in known:
                with located(path):
                    raise _stray_key(key, known)
            _check(entry, known[key], f"{path}.{key}".lstrip("."))
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise DesignError(f"{path}: {_plain_words(str(error))}") from None


def _stray_key(key: str, known: dict[str, Any]) -> DesignError:
    if key in ("title", "description", "tags", "palette"):
        return DesignError(f"{quote(key)} does not belong here; move it above the first [table]")
    if key in ("ground", "ink", "inks") and "colors" in known:
        return DesignError(f"{quote(key)} does not belong here; write colors.{key}")
    return unknown("key", key, known)


def _plain_words(message: str) -> str:
    if mismatch := re.match(r"Expected `(\w+)[^`]*`, got `(\w+)`", message):
        expected, found = (_TYPE_WORDS.get(name, f"a {name}") for name in mismatch.groups())
        return f"expected {expected}, not {found}"
    return re.sub(r"Object missing required field `(\w+)`", r"needs the key '\1'", message)

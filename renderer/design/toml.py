"""Reading TOML into the schema, with errors that name the key."""

import re
import tomllib
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

import msgspec

from renderer.design.schema import DesignTable
from renderer.design.source import Source
from renderer.errors import DesignError, key_name, quote, unknown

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


def parse_design(source: Source) -> DesignTable:
    source.check()
    try:
        data = tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        remedy = next((fix for sign, fix in _REMEDIES.items() if sign in cause), "correct the TOML")
        numbers = list(map(int, re.findall("[0-9]+", place)))
        line, column = numbers or (source.text.rstrip().count("\n") + 1, None)
        raise DesignError(f"{cause}; {remedy}", line=line, column=column) from None
    except (RecursionError, ValueError):
        raise DesignError("a value is too long or too deeply nested; correct the TOML") from None
    _check(data, DesignTable, "", source)
    return msgspec.convert(data, DesignTable)


def _check(value: object, kind: Any, path: str, source: Source) -> None:
    """Validate from the leaves up, since msgspec's own paths leave out the names of tiles."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise DesignError("the number is too large", key=path)
    for choice in get_args(kind) if get_origin(kind) is UnionType else [kind]:
        if isinstance(value, list) and get_origin(choice) is list:
            for number, entry in enumerate(value, 1):
                _check(entry, get_args(choice)[0], f"{path}[{number}]", source)
        elif isinstance(value, dict) and get_origin(choice) is dict:
            for key, entry in value.items():
                _check(entry, get_args(choice)[1], f"{path}.{key_name(key)}", source)
        elif isinstance(value, dict) and (is_dataclass(choice) or is_typeddict(choice)):
            known = get_type_hints(choice)
            for key, entry in value.items():
                inner = f"{path}.{key_name(key)}".lstrip(".")
                if key not in known:
                    error = _stray_key(key, known)
                    error.key, error.line = path or None, source.line_of(inner)
                    error.is_key_line = error.line is not None
                    raise error
                _check(entry, known[key], inner, source)
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise DesignError(_plain_words(str(error)), key=path) from None


def _stray_key(key: str, known: dict[str, Any]) -> DesignError:
    if key in ("title", "description", "tags", "palette", "pigments"):
        remedy = "move it above the first [table]"
    elif key in ("ground", "ink", "inks") and "colors" in known:
        remedy = f"write colors.{key}"
    elif key in ("spin", "outline", "path", "weave", "casing", "about") and "layers" in known:
        remedy = "put it in one of the tile's [[layers]]"
    elif key == "colors" and "spin" in known:
        remedy = "a layer takes ink or inks, and the tile's own colors go above its layers"
    else:
        return unknown("key", key, known)
    return DesignError(f"{quote(key)} does not belong here; {remedy}")


def _plain_words(message: str) -> str:
    if mismatch := re.match(r"Expected `(\w+)[^`]*`, got `(\w+)`", message):
        expected, found = (_TYPE_WORDS.get(name, f"a {name}") for name in mismatch.groups())
        return f"expected {expected}, not {found}"
    return re.sub(r"Object missing required field `(\w+)`", r"needs the key '\1'", message)

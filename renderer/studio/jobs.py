"""The work behind the page's requests to see and to change a design."""

import json
import tomllib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from msgspec import structs

from renderer import Design, DesignError, Floor, Style, Tile, loads
from renderer.art.catalogue import role_of
from renderer.art.characters import check_cell, composed
from renderer.art.pose import Pose
from renderer.design.options import Options
from renderer.design.source import Source
from renderer.design.toml import parse_design
from renderer.floor.bonds import BONDS
from renderer.studio.bonding import rebonded
from renderer.studio.editing import design_of, edited
from renderer.studio.pigments import with_pigments_named
from renderer.studio.protocol import Brush, Request
from renderer.studio.showing import picture_of, view_of
from renderer.text.pattern import unfenced
from renderer.text.rules import RULES

_MOVES = {"": Pose.UPRIGHT, "turn": Pose.TURN_RIGHT, "across": Pose.FLIP_X, "down": Pose.FLIP_Y}
_SAMPLE = """
size = { tile = "200mm", grout = "16mm" }
colors = { ground = "#e6dcc6", grout = "#5d574d" }
floor.room = "90cm x 90cm"
tiles.a.pattern = " "
"""
_SAMPLE_SHAPES = {
    "square": Options(),
    "oblong": Options(tile_size="416x200mm"),
    "hexagon": Options(shape="hexagon"),
}


def warm_up() -> None:
    """Import and load now what a first stroke would otherwise wait for."""
    layer = "[[tiles.a.layers]]\npattern = 'b'\noutline = true\n"
    loads(f"floor = {{ room = '1m x 1m', bond = 'brick' }}\n{layer}").write(BytesIO(), "svg")
    answer(Request(layer + "[[tiles.a.layers]]\npath = 'M 0 0 L 1 1'\n", panel="text"))


def answer(request: Request) -> dict[str, object]:
    """The text after the request's edit, and how it looks or what is wrong with it.

    An edit that would leave a mistake is refused, so only typing in the source can make one.
    """
    is_edit = request.edit is not None
    request = edited(request)
    reply: dict[str, object] = {"text": request.text, "is_pattern": request.is_pattern}
    try:
        design = design_of(request)
        design.check_font()
        if is_edit and request.pigments and not request.is_pattern:
            text = with_pigments_named(unfenced(request.text), design, Path(request.folder))
            request = structs.replace(request, text=text)
            reply["text"] = text
        return reply | {"data": _data(request), "view": view_of(design, request)}
    except DesignError as error:
        if is_edit:
            return {"refusal": mistake(error)}
        reply["mistake"] = mistake(error)
    with suppress(DesignError):  # the panels can mend a value, if it is of the right type
        if not request.is_pattern:
            parse_design(Source(unfenced(request.text)))
        reply["data"] = _data(request)
    return reply


def _data(request: Request) -> object:
    keys = {} if request.is_pattern else tomllib.loads(unfenced(request.text))
    return json.loads(json.dumps(keys), parse_constant=str)  # JSON has no nan or inf


def mistake(error: DesignError) -> dict[str, object]:
    return {
        "cause": str(DesignError(error.cause)),
        "key": error.key,
        "line": error.line,
        "column": error.column,
    }


def brush(asked: Brush) -> dict[str, str]:
    """A character, turned or flipped, and its picture."""
    char = composed(asked.char[:8])[-1:] or " "
    check_cell(char)
    char = RULES["exact"].spell(char, _MOVES[asked.move])
    tile = Tile.whole([char], ink="#23211d", ground="white")
    picture = picture_of(Design(Floor([[tile]]), Style(grout_mm=0)))
    return {"char": char, "role": role_of(char), "picture": picture.address}


def brushes(chars: str) -> list[dict[str, str]]:
    return [brush(Brush(char)) for char in chars]


def samples() -> dict[str, dict[str, str]]:
    """Return a small picture of each shape of tile, and of each bond."""
    plain = loads(_SAMPLE)
    shapes = {name: plain.replace(**options) for name, options in _SAMPLE_SHAPES.items()}
    bonds = {bond: loads(rebonded(_SAMPLE, bond, loads)[0], ground="#e6dcc6") for bond in BONDS}
    return {
        kind: {name: picture_of(design).address for name, design in designs.items()}
        for kind, designs in (("shapes", shapes), ("bonds", bonds))
    }

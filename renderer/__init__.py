"""Mirrored floor tiles, from a typed quarter to text, pictures and true-size prints."""

from renderer.design.design import Design
from renderer.design.load import load, loads
from renderer.errors import DesignError
from renderer.faces.style import Style
from renderer.floor.borders import Border
from renderer.floor.layout import Layout
from renderer.floor.rooms.fittings import Cutout, Diagonal, Door
from renderer.floor.rooms.room import Room
from renderer.gallery import build_gallery, contact_sheet
from renderer.text.canvas import draw
from renderer.text.floor import Floor
from renderer.text.layer import Layer
from renderer.text.tile import Tile

# Python binds a subpackage to its name only as it first loads, so the function keeps this one.
from renderer.trace.photograph import trace

__all__ = [
    "Border",
    "Cutout",
    "Design",
    "DesignError",
    "Diagonal",
    "Door",
    "Floor",
    "Layer",
    "Layout",
    "Room",
    "Style",
    "Tile",
    "build_gallery",
    "contact_sheet",
    "draw",
    "load",
    "loads",
    "trace",
]

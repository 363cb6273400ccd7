"""Mirrored floor tiles, from a typed quarter to text, pictures and true-size prints."""

from renderer.design.design import Design
from renderer.design.load import load
from renderer.errors import DesignError
from renderer.plan.style import Style
from renderer.text.floor import Floor
from renderer.text.tile import Tile

__all__ = ["Design", "DesignError", "Floor", "Style", "Tile", "load"]

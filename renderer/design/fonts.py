"""Whether a font can draw a design."""

from renderer.art.catalogue import glyph_of
from renderer.art.characters import describe
from renderer.faces.font import load_font
from renderer.faces.style import Style
from renderer.floor.plan import Plan
from renderer.text.rules import RULES


def check_font(plan: Plan, style: Style) -> None:
    """Refuse a floor that has a character its font cannot draw."""
    font = load_font(style.font)
    for tile in plan.tiles:
        for layer in tile.stack:
            for char in layer.characters:
                look = RULES[tile.rules].look(char)
                if not glyph_of(char) and not font.has(font.look(look).family[0]):
                    cause = f"{font.name} lacks {describe(char)}; use another character or font"
                    raise layer.error(cause, char)

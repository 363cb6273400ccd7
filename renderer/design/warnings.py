"""What is allowed in a design, but probably not meant."""

from collections.abc import Iterator

from renderer.art.catalogue import role_of
from renderer.art.colors import Inks, characters_of
from renderer.art.pose import POSES
from renderer.design.recipe import Recipe
from renderer.errors import key_name, quote
from renderer.text.rules import RULES
from renderer.text.tile import Tile


def unused_inks(recipe: Recipe) -> Iterator[str]:
    """A warning for each key of `inks` that does not colour what it seems to."""

    def typed(tile: Tile) -> list[tuple[str, str]]:
        return [(char, tile.rules) for layer in tile.stack for char in layer.characters]

    yield from _unused("colors", recipe.style, [pair for t in recipe.tiles for pair in typed(t)])
    for tile in recipe.tiles:
        key = f"tiles.{key_name(tile.name)}"
        yield from _unused(f"{key}.colors", tile, typed(tile))
        for number, layer in enumerate(tile.layers, 1):
            own = [(char, tile.rules) for char in layer.characters]
            yield from _unused(f"{key}.layers[{number}]", layer, own)


def _unused(table: str, colors: Inks, cells: list[tuple[str, str]]) -> Iterator[str]:
    if not colors.inks:
        return
    typed = {char for char, _ in cells}
    images = {RULES[rules].spell(char, pose): char for char, rules in cells for pose in POSES}
    for key in colors.inks:
        place, chars = f"{table}.inks.{key_name(key)}", characters_of(key)
        missed = [c for c in chars if c in images and c not in typed and images[c] not in chars]
        if missed:
            yield (
                f"{place}: no tile has a typed {quote(missed[0])}; it is the image of a typed "
                f"{quote(images[missed[0]])}, and takes that colour"
            )
        elif typed.isdisjoint(chars) and key.lower() not in map(role_of, typed):
            yield f"{place}: no tile has a typed {quote(key)}, so this colours nothing"

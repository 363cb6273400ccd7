"""Trying colourways. Moving colours to a palette loses some, so each try starts from the origin."""

from collections.abc import Callable

from renderer import Design, DesignError
from renderer.design.colors import KeyPath, named_colors
from renderer.studio.document import Change, changed

Colors = dict[KeyPath, str]  # each that a design names, by its key's path


def recoloured(text: str, palette: str, origin: str | None, read: Callable[[str], Design]) -> str:
    """`origin` is the text before the first of the colourways that have been tried."""
    return _in_colorway(_brought_home(text, origin, read) if origin else text, palette, read)


def _in_colorway(text: str, palette: str, read: Callable[[str], Design]) -> str:
    design = read(text)
    for tile in design.tiles.values():
        if tile.picture and not tile.bitmap:
            raise DesignError(
                "a drawing's colours are in its own file; to recolour it, write it into a design "
                "with bdpq render DESIGN -o FILE.toml"
            )
    return _with_colors(text, _colors_of(design), _colors_of(design.replace(colorway=palette)))


def _brought_home(text: str, origin: str, read: Callable[[str], Design]) -> str:
    """The text in the origin's colours, with whatever else has been done to it since."""
    design = read(text)
    untouched = _in_colorway(origin, design.style.palette, read)
    if untouched == text:
        return origin
    first = _colors_of(read(origin))
    tried = _colors_of(read(untouched))
    now = _colors_of(design)
    way_back = {color: first[path] for path, color in tried.items() if path in first}
    # Only a colour that was chosen meanwhile has to be moved by its likeness.
    home = _colors_of(design.replace(colorway=first["palette",]))
    for path in [*first, *now, *home]:
        if now.get(path) == tried.get(path) and (path in now or path[0] == "colors"):
            home[path] = first.get(path, "")
        elif now.get(path) in way_back:
            home[path] = way_back[now[path]]
    return _with_colors(text, now, home)


def _with_colors(text: str, old: Colors, new: Colors) -> str:
    paths = [path for path in new | old if old.get(path) != new.get(path)]
    return changed(text, [Change(path, new.get(path) or None) for path in paths])


def _colors_of(design: Design) -> Colors:
    return {("palette",): design.style.palette} | dict(named_colors(design.recipe))

"""Trying colourways. Moving colours to a palette loses some, so each try starts from the origin."""

from renderer import Design, loads
from renderer.art.colors import Inks
from renderer.studio.document import Change, changed

Colors = dict[tuple[str | int, ...], str]  # each that a design names, by its key's path


def recoloured(text: str, palette: str, origin: str | None) -> str:
    """`origin` is the text before the first of the colourways that have been tried."""
    return _in_colorway(_brought_home(text, origin) if origin else text, palette)


def _in_colorway(text: str, palette: str) -> str:
    design = loads(text)
    return _with_colors(text, _colors_of(design), _colors_of(design.replace(colorway=palette)))


def _brought_home(text: str, origin: str) -> str:
    """The text in the origin's colours, with whatever else has been done to it since."""
    design = loads(text)
    untouched = _in_colorway(origin, design.style.palette)
    if untouched == text:
        return origin
    first = _colors_of(loads(origin))
    tried = _colors_of(loads(untouched))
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
    owners: dict[tuple[str | int, ...], Inks] = {("colors",): design.style}
    for name, tile in design.tiles.items():
        owners["tiles", name, "colors"] = tile
        for index, layer in enumerate(tile.layers):
            owners["tiles", name, "layers", index] = layer
    colors: Colors = {("palette",): design.style.palette}
    for path, owner in owners.items():
        for key in ("ground", "ink", "casing", "grout_color"):
            if color := getattr(owner, key, None):
                colors[*path, key.removesuffix("_color")] = color
        for characters, color in owner.inks.items():
            colors[*path, "inks", characters] = color
    return colors

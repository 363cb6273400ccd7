"""A design in another palette: its colours stay apart, and what was light on dark stays so."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from statistics import fmean

from renderer.art.colors import INK_ROLES, RGB, ROLES, parse_color, show_color
from renderer.art.pigments import as_typed
from renderer.art.shades import FAMILIES, apart, lightness, shades_of
from renderer.design.colors import with_colors
from renderer.design.recipe import Recipe
from renderer.faces.style import Style
from renderer.text.tile import refuse_bitmaps

# In CIELAB.
_CLEARLY_APART = 18
_CLEARLY_LIGHTER = 15  # than the ground
_FAR_LIGHTER = 30  # than another ink, which it may not even touch
_AMPLE_CONTRAST = 38  # over 3 to 1, which is enough to read large print by
_KEPT = 0.65  # of a difference in lightness

Moves = dict[RGB, RGB]


def in_colorway(recipe: Recipe, palette: str) -> Recipe:
    """Move every colour to a palette, and on to the nearest pigment if there is a list."""
    refuse_bitmaps(recipe.layout.tiles(), "a colorway")
    old = recipe.style
    bare = replace(old, palette=palette, ground=None, grout_color=None)
    if bare.palette == old.palette:
        return recipe
    moves = colorway_moves(recipe, bare.palette)

    def written(color: RGB) -> str:
        """By a role where one has it, so that it goes on following the palette."""
        role = next((role for role in INK_ROLES if bare.rgb(role) == color), None)
        return role or _by_name(bare, color)

    def renamed(name: str) -> str:
        color = old.rgb(name)
        if name == "grout" or color not in moves:
            return name
        return "ground" if color == old.rgb("ground") else written(moves[color])

    def own(role: str) -> str | None:
        color = moves.get(old.rgb(role), bare.rgb(role))
        return None if color == bare.rgb(role) else written(color)

    moved = with_colors(recipe, renamed)
    style = replace(moved.style, palette=palette, ground=own("ground"), grout_color=own("grout"))
    return replace(moved, style=style)


def _by_name(style: Style, color: RGB) -> str:
    return as_typed(style.pigment_list.of_color(color) or show_color(color))


def colorway_moves(recipe: Recipe, palette: str) -> Moves:
    """Return what each of a design's colours becomes."""
    style = recipe.style
    before = style.roles_of(style.palette)
    after = style.roles_of(palette)
    inks = list(style.swatches(recipe.tiles, grout=False))
    is_reversed = _is_dark(before) != _is_dark(after) and _has_ground_of(before, inks)
    # An own ground stands in for the palette's, unless it is dark where that is light.
    ground = style.rgb("ground")
    if style.ground not in ROLES and abs(lightness(ground) - lightness(before["ground"])) < 25:
        before["ground"] = ground
    if style.rgb("grout") not in inks:
        before["grout"] = style.rgb("grout")

    def roles_like(color: RGB) -> list[str]:
        roles = (role for role in ROLES if role != "grout" or color == before["grout"])
        return sorted(roles, key=lambda role: apart(before[role], color))

    def candidates(color: RGB) -> Iterator[RGB]:
        targets = [after[role] for role in roles_like(color)]
        yield targets[0]
        # A role keeps its hue while a shade or two will do; any other colour takes a free role.
        if color in before.values():
            yield from shades_of(targets[0], steps=5)
        yield from targets
        for others in (targets, map(parse_color, FAMILIES.values())):
            for other in others:
                yield from shades_of(other)

    def misfit(color: RGB) -> tuple[bool, float]:
        return color != inks[0], apart(before[roles_like(color)[0]], color)

    chooser = _Chooser(inks, is_reversed)
    for color in sorted(style.swatches(recipe.tiles), key=misfit):
        chooser.choose(color, candidates(color))
    return chooser.moves | nearest_pigments(style, {ink: chooser.moves[ink] for ink in inks})


def nearest_pigments(style: Style, wanted: Moves) -> Moves:
    """Move colours on from what is wanted of them to pigments, keeping them apart."""
    pigments = list(map(style.pigment_list.rgb, style.pigment_list))
    if not pigments:
        return {}
    chooser = _Chooser(list(wanted.values()), is_reversed=False)
    for color in sorted(wanted.values(), key=lambda each: each not in pigments):
        nearest = sorted(pigments, key=lambda pigment: apart(pigment, color))
        chooser.choose(color, [color] if color in pigments else nearest)
    return {color: chooser.moves[aim] for color, aim in wanted.items()}


def _is_dark(palette: Mapping[str, RGB]) -> bool:
    return lightness(palette["ground"]) < fmean(lightness(palette[role]) for role in INK_ROLES)


def _has_ground_of(palette: Mapping[str, RGB], inks: list[RGB]) -> bool:
    """Tell whether a design's ground, which is its first colour, is dark just if a palette's is."""
    ground = lightness(inks[0])
    others = [*inks[1:]] or [palette[role] for role in INK_ROLES]
    return (ground < fmean(map(lightness, others))) == _is_dark(palette)


class _Chooser:
    """Gives new colours one by one. If it `is_reversed`, the ground and its inks change sides."""

    def __init__(self, inks: list[RGB], is_reversed: bool) -> None:
        self.moves: Moves = {}
        self._inks = inks
        self._is_reversed = is_reversed

    def choose(self, color: RGB, candidates: Iterable[RGB]) -> None:
        """Take the first that meets every need, or else the one that comes closest."""
        best, most = color, -float("inf")
        for candidate in candidates:
            met = min(self._shares_met(color, candidate), default=1)
            if met > most:
                best, most = candidate, met
            if met >= 1:
                break
        self.moves[color] = best

    def _shares_met(self, color: RGB, candidate: RGB) -> Iterator[float]:
        for other, theirs in self.moves.items():
            if other != color:
                yield apart(candidate, theirs) / min(apart(color, other), _CLEARLY_APART)
        if color not in self._inks:  # it is only the grout
            return
        for other in self._inks:
            step = lightness(color) - lightness(other)
            least = _CLEARLY_LIGHTER if self._inks[0] in (color, other) else _FAR_LIGHTER
            if abs(step) < least or (self._is_reversed and other != self._inks[0]):
                continue
            needed = max(-_AMPLE_CONTRAST, min(_KEPT * step, _AMPLE_CONTRAST))
            # One that has yet to move may always keep its own lightness, so there is no dead end.
            new_step = lightness(candidate) - lightness(self.moves.get(other, other))
            yield (-new_step if self._is_reversed else new_step) / needed

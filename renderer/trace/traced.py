"""A design that was traced from a photograph, and what was found on the way."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PIL import Image

from renderer.art.colors import show_color
from renderer.art.pigments import as_typed
from renderer.design.colorway import nearest_pigments
from renderer.design.design import Design
from renderer.faces.style import Style
from renderer.files import StrPath
from renderer.floor.layout import Layout
from renderer.text.layer import Layer
from renderer.text.tile import Tile
from renderer.trace.cielab import cielab, distance
from renderer.trace.reading import Reading
from renderer.trace.stacking import paths_of

_ALIKE = 15  # in CIELAB: more than a cement tile's mottling, and less than two of its inks differ
_GAP = 24  # pixels between the halves of a preview
_LAYER_HEADING = "[[tiles.field.layers]]\n"


class Traced(Design):
    """A Design, which also says what the photograph showed."""

    _reading: Reading
    _labels: list[str]  # what each ink is called
    _painted: list[int]  # the label of each layer

    def __init__(self, reading: Reading, style: Style, title: str) -> None:
        nearest = nearest_pigments(style, {ink: ink for ink in reading.inks})
        labels = [style.label_of(show_color(nearest.get(ink, ink))) for ink in reading.inks]
        colors = list(map(as_typed, labels))
        height, width = reading.labels.shape
        paths = paths_of(reading.labels, reading.symmetry)
        layers = [Layer(path=paths[ink], ink=colors[ink], box=(width, height)) for ink in paths]
        # A tile needs something on it, even if it is plain.
        pattern = None if layers else (" ",)
        tile = Tile(pattern, symmetry=reading.symmetry, layers=layers)
        super().__init__(Layout(tile), replace(style, ground=colors[0]), title=title)
        vars(self).update(_reading=reading, _painted=list(paths), _labels=labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Design) and self.recipe == other.recipe

    __hash__ = Design.__hash__

    @property
    def symmetry(self) -> str:
        """The one that the design declares."""
        return self._reading.symmetry

    @property
    def folded_by(self) -> str:
        """All the symmetry that was found, in words. A design cannot declare every kind."""
        return self._reading.folded_by

    @property
    def inks(self) -> tuple[str, ...]:
        """Each as #rrggbb, or as its pigment: the ground, and then one for each layer."""
        return tuple(self._labels[label] for label in (0, *self._painted))

    @cached_property
    def matched(self) -> float:
        """The share of the photographed tile, from 0 to 1, that has about the design's colour."""
        drawn = np.asarray(self._drawn)
        is_alike = distance(cielab(drawn[..., :3]), cielab(self._reading.straightened)) <= _ALIKE
        return float(is_alike[drawn[..., 3] == 255].mean())

    def preview(self) -> Image.Image:
        """Return the straightened photograph, with the design on its right."""
        width, height = self._drawn.size
        both = Image.new("RGB", (2 * width + _GAP, height), "white")
        both.paste(self._reading.straightened, (0, 0), self._drawn)
        both.paste(self._drawn, (width + _GAP, 0), self._drawn)
        return both

    @cached_property
    def _drawn(self) -> Image.Image:
        size = self._reading.straightened.size
        alone = self.replace(grid="1x1", grout="0")
        return alone.image(width=size[0]).convert("RGBA").resize(size)

    def dumps(self, folder: StrPath | None = None) -> str:
        """As a design file, with a comment on each layer."""
        text, *layers = super().dumps(folder).split(_LAYER_HEADING)
        is_tile = np.asarray(self._drawn)[..., 3] > 0
        for number, (label, layer) in enumerate(zip(self._painted, layers, strict=True), 2):
            share = (self._reading.labels[is_tile] == label).mean()
            text += f"# Ink {number} of {len(self.inks)}, on {share:.1%} of the tile\n"
            text += _LAYER_HEADING + layer
        return text

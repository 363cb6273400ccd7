"""A drawing: an SVG file, reduced to a few layers of one paint each."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from fontTools.misc.transform import Identity, Transform

from renderer import limits
from renderer.errors import DesignError
from renderer.faces.drawings import values
from renderer.faces.drawings.contours import PAGE, Contour, moved, path_data
from renderer.faces.drawings.document import INHERITED, Document
from renderer.faces.drawings.painter import Context, Painter, clipped
from renderer.faces.drawings.stacking import Daub, stacked
from renderer.faces.drawings.values import Frame, Paint


@dataclass(frozen=True, eq=False)
class Drawing:
    """Its layers, from the bottom up, lie on a page with its top left at (0, 0)."""

    page: Frame
    inked: Frame
    paints: Sequence[Paint]
    outlines: Sequence[Sequence[Contour]]

    def paths(self, transform: Transform = Identity) -> list[str]:
        """Return each layer's path data, to be filled even-odd."""
        return [path_data(moved(outline, transform)) for outline in self.outlines]


def read_drawing(data: bytes, most_layers: int) -> Drawing:
    try:
        document = Document(data)
        page, daubs = _painted(document)
    except RecursionError:  # in the brackets of a style sheet
        raise DesignError("has styles that are nested too deeply; save it as plain SVG") from None
    inks = len({daub.paint for daub in daubs})
    limits.check(inks, limits.LAYERS, "colours and tints", "use fewer")
    layers = stacked(daubs, most_layers)
    limits.check(len(layers), most_layers, "layers of inks and tints", "use fewer colours")
    outlines = [layer.shape.contours for layer in layers]
    return Drawing(page, _bounds(daubs), [layer.paint for layer in layers], outlines)


def _painted(document: Document) -> tuple[Frame, list[Daub]]:
    """Return the page, and all that is painted on it."""
    root = document.root
    view = values.view_box(root.own.get("viewBox"))
    width, height = (values.length(root.own.get(name), 0) for name in ("width", "height"))
    if width and height and min(width, height) > 0:
        view = view or Frame(0, 0, width, height)
    else:
        view = view or _extent(document)
        width, height = view.width, view.height
    scale = PAGE / max(width, height)
    page = Frame(0, 0, width * scale, height * scale)
    on_page = Context(INHERITED, Transform(), view)
    edge = on_page.silhouette(page)
    context = on_page.then(page.showing(view, root.own.get("preserveAspectRatio", "")))
    return page, clipped(Painter(document, edge).paint(root, context), edge)


def _extent(document: Document) -> Frame:
    """Return the bounds of a drawing that states no size, which then serve as its page."""
    context = Context(INHERITED, Transform(), Frame(0, 0, PAGE, PAGE))
    return _bounds(Painter(document, None).paint(document.root, context))


def _bounds(daubs: Sequence[Daub]) -> Frame:
    if not daubs:
        raise DesignError("has nothing drawn on its page; show its shapes, or move them onto it")
    left, top, right, bottom = shapely.total_bounds([daub.shape.region for daub in daubs]).tolist()
    return Frame(left, top, right - left, bottom - top)

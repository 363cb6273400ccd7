"""Walking an SVG's elements, to find what each paints on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from fontTools.misc.transform import Transform

from renderer import limits
from renderer.errors import DesignError
from renderer.faces.drawings import values
from renderer.faces.drawings.contours import Contour, moved
from renderer.faces.drawings.document import Document, Element, Properties, check_depth
from renderer.faces.drawings.shapes import SHAPES, measure, outline_of, pen_of, rectangle
from renderer.faces.drawings.silhouettes import NOTHING, Silhouette, filled, united
from renderer.faces.drawings.stacking import Daub, faded, side_by_side, visible
from renderer.faces.drawings.values import Frame, Paint

_DRAWN = (*SHAPES, "svg", "g", "a", "switch", "use", "text", "image")
_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")
_BLACK = Paint((0, 0, 0))


class Context(NamedTuple):
    """What an element takes from those around it."""

    properties: Properties
    transform: Transform  # to the page
    view: Frame
    trail: tuple[Element, ...] = ()
    is_clip: bool = False  # only the bare shapes count

    def then(self, transform: Transform) -> "Context":
        return self._replace(transform=self.transform.transform(transform))

    def silhouette(self, frame: Frame) -> Silhouette:
        return filled(moved(rectangle(frame), self.transform), is_even_odd=True)


def _refusal(what: str, element: Element, remedy: str) -> DesignError:
    return DesignError(f"has {what} at {element}, which cannot be drawn in inks; {remedy}")


def clipped(daubs: Sequence[Daub], window: Silhouette) -> list[Daub]:
    return visible([Daub(paint, shape.within(window)) for paint, shape in daubs])


class Painter:
    def __init__(self, document: Document, page: Silhouette | None) -> None:
        self._document = document
        self._page = page
        self._elements = 0
        self._segments = 0

    def paint(self, element: Element, outer: Context) -> list[Daub]:
        """Return what an element paints, from the bottom up."""
        properties = element.styled(outer.properties)
        if properties.get("display") == "none" or not _is_chosen(element):
            return []
        opacity = 1 if outer.is_clip else values.share(properties.get("opacity"))
        context = self._entered(element, properties, outer)
        xx, xy, yx, yy = context.transform[:4]
        if not opacity or xx * yy == xy * yx:
            return []
        daubs = self._content(element, context)
        if daubs:
            daubs = self._with_effects(daubs, element, context)
        return faded(daubs, opacity) if opacity < 1 else daubs

    def _entered(self, element: Element, properties: Properties, outer: Context) -> Context:
        if element in outer.trail:
            raise DesignError(f"has {element} inside itself; remove the link that leads back to it")
        check_depth(len(outer.trail) + 1)
        self._elements += 1
        limits.check(self._elements, limits.DRAWING_ELEMENTS, "elements", "use fewer copies")
        context = outer._replace(properties=properties, trail=(*outer.trail, element))
        if "transform" not in properties:
            return context
        origin = properties.get("transform-origin", "0").split()
        if any(values.length(word, 1) != 0 for word in origin):
            raise _refusal("a transform-origin", element, "save it as plain SVG")
        return context.then(values.transform(properties["transform"]))

    def _content(self, element: Element, context: Context) -> list[Daub]:
        if element.tag == "use":
            return self._used(element, context)
        if element.tag in ("svg", "symbol") and element.parent:
            return self._in_viewport(element, context)
        if element.tag not in (*SHAPES, "text", "image"):
            return self._children(element, context)
        if context.properties["visibility"] in ("hidden", "collapse"):
            return []
        if element.has_text:
            raise _refusal("text", element, "convert the text to paths")
        if element.tag == "image":
            raise _refusal("an embedded bitmap", element, "delete it or trace it")
        return self._shape(element, context) if element.tag in SHAPES else []

    def _children(self, element: Element, context: Context) -> list[Daub]:
        children = [child for child in element.children if child.tag in _DRAWN]
        if element.tag == "switch":
            children = list(filter(_is_chosen, children))[:1]
        if element.tag == "clipPath":  # SVG allows no group in one
            children = [child for child in children if child.tag in (*SHAPES, "use", "text")]
        return [daub for child in children for daub in self.paint(child, context)]

    def _used(self, element: Element, context: Context) -> list[Daub]:
        target = self._document.find(element.own.get("href"))
        if target is None or target.tag not in (*_DRAWN, "symbol"):
            return []
        return self.paint(target, _shifted(context))

    def _in_viewport(self, element: Element, context: Context) -> list[Daub]:
        properties = dict(context.properties)
        user = context.trail[-2]
        if user.tag == "use":
            properties |= {key: user.own[key] for key in ("width", "height") if key in user.own}
        port = _frame(properties, context.view, Frame(0, 0, *context.view[2:]))
        if min(port.width, port.height) <= 0:
            return []
        view = values.view_box(properties.get("viewBox")) or port._replace(x=0, y=0)
        inner = context.then(port.showing(view, properties.get("preserveAspectRatio", "")))
        daubs = self._children(element, inner._replace(view=view))
        if properties.get("overflow") in ("visible", "auto"):
            return daubs
        return clipped(daubs, context.silhouette(port))

    def _shape(self, element: Element, context: Context) -> list[Daub]:
        properties = context.properties
        outline = outline_of(element.tag, properties, context.view)
        on_page = self._counted(moved(outline, context.transform))
        if context.is_clip:
            return visible([Daub(_BLACK, filled(on_page, properties["clip-rule"] == "evenodd"))])
        if element.tag in ("path", "line", "polyline", "polygon") and any(
            self._linked(properties, name) for name in _MARKERS
        ):
            raise _refusal("a marker", element, "convert the stroke to a path")
        shapes = {}
        if properties["fill"].lower() != "none":
            shapes["fill"] = filled(on_page, properties["fill-rule"] == "evenodd")
        if properties["stroke"].lower() != "none":
            shapes["stroke"] = self._stroke(outline, element, context)
        order = dict.fromkeys([*properties["paint-order"].split(), "fill", "stroke"])
        shown = [name for name in order if self._is_on_page(shapes.get(name, NOTHING))]
        return visible([Daub(self._ink(name, element, properties), shapes[name]) for name in shown])

    def _stroke(self, outline: list[Contour], element: Element, context: Context) -> Silhouette:
        pen = pen_of(context.properties, context.view)
        if pen.width <= 0:
            return NOTHING
        if context.properties.get("vector-effect") == "non-scaling-stroke":
            raise _refusal("a non-scaling stroke", element, "convert the stroke to a path")
        contours = self._counted(pen.stroke(outline, context.transform))
        if self._page:  # a line that runs far off it can have thousands of dashes there
            contours = [contour for contour in contours if contour.may_reach_page]
        return filled(contours, is_even_odd=False)

    def _counted(self, contours: list[Contour]) -> list[Contour]:
        self._segments += sum(len(contour.segments) for contour in contours)
        limits.check(self._segments, limits.DRAWING_SEGMENTS, "segments", "simplify the drawing")
        return contours

    def _is_on_page(self, shape: Silhouette) -> bool:
        return not shape.is_empty and (not self._page or shape.region.intersects(self._page.region))

    def _linked(self, properties: Properties, name: str) -> Element | None:
        return self._document.find(values.reference(properties.get(name, "")))

    def _ink(self, name: str, element: Element, properties: Properties) -> Paint:
        """Return the paint of an element's fill or stroke."""
        opacity = values.share(properties[f"{name}-opacity"])
        text = properties[name]
        if opacity and (server := self._linked(properties, name)):
            if server.tag == "pattern":
                raise _refusal("a pattern fill", element, "expand it into shapes")
            paints = set(self._stops(server))
            if len(paints) > 1:
                raise _refusal("a gradient", element, "use flat colours")
            # Inkscape saves a swatch as a gradient of one colour.
            return paints.pop().faded(opacity) if paints else _BLACK.faded(0)
        if values.reference(text):
            text = text.partition(")")[2]  # what stands in for a broken link
        return _color(text, properties).faded(opacity)

    def _stops(self, gradient: Element) -> Iterator[Paint]:
        for _ in range(limits.DRAWING_DEPTH):
            stops = [child.in_place() for child in gradient.children if child.tag == "stop"]
            template = self._document.find(gradient.own.get("href"))
            if stops or not template:
                break
            gradient = template
        for stop in stops:
            paint = _color(stop.get("stop-color", "black"), stop)
            yield paint.faded(values.share(stop.get("stop-opacity")))

    def _with_effects(self, daubs: list[Daub], element: Element, context: Context) -> list[Daub]:
        properties = context.properties
        if not context.is_clip:
            if properties.get("filter", "none") != "none":
                raise _refusal("a filter", element, "remove the blur, shadow or other effect")
            if properties.get("mix-blend-mode", "normal") != "normal":
                raise _refusal("a blend mode", element, "set it to normal")
        if "(" in (clip := properties.get("clip-path", "")) and not values.reference(clip):
            raise _refusal("a CSS clip shape", element, "use a clipping path")
        if element.tag == "use":
            context = _shifted(context)
        for name, tag in (("clip-path", "clipPath"), ("mask", "mask")):
            linked = self._linked(properties, name)
            if linked and linked.tag == tag:
                daubs = self._seen_through(linked, daubs, element, context)
        return daubs

    def _seen_through(
        self, window: Element, daubs: list[Daub], element: Element, context: Context
    ) -> list[Daub]:
        """Return what a clipping path or a mask leaves of an element's daubs."""
        is_clip = window.tag == "clipPath"
        properties = window.in_place()
        inner = self._entered(window, properties, context._replace(is_clip=is_clip))
        units = properties.get("clipPathUnits" if is_clip else "maskContentUnits")
        if units == "objectBoundingBox":
            inner = inner.then(self._bounding(element, context))
        parts = self._children(window, inner)
        if is_clip:
            daubs = clipped(daubs, united([part.shape for part in parts]))
            return self._with_effects(daubs, window, inner._replace(transform=context.transform))
        unit = Frame(0, 0, 1, 1)
        if properties.get("maskUnits") == "userSpaceOnUse":
            unit = context.view
        else:
            context = context.then(self._bounding(element, context))
        # Unless it says otherwise, a mask reaches a tenth past each side.
        usual = Frame(-unit.width / 10, -unit.height / 10, 1.2 * unit.width, 1.2 * unit.height)
        parts = clipped(parts, context.silhouette(_frame(properties, unit, usual)))
        return _masked(daubs, parts, properties.get("mask-type") == "alpha")

    def _bounding(self, element: Element, context: Context) -> Transform:
        """Return the transform from a unit square to an element's bounds, without its strokes."""
        bare = self._content(element, context._replace(transform=Transform(), is_clip=True))
        if not bare:
            return Transform().scale(0)
        left, top, right, bottom = shapely.total_bounds([daub.shape.region for daub in bare])
        bounds = Transform(right - left, 0, 0, bottom - top, left, top)
        if element.tag == "use":  # `context` has its shift already
            return _shift(context).inverse().transform(bounds)
        return bounds


def _masked(daubs: Sequence[Daub], mask: Sequence[Daub], is_alpha: bool) -> list[Daub]:
    by_share: dict[float, list[Silhouette]] = {}
    for paint, shape in side_by_side(mask):
        red, green, blue = paint.rgb
        luminance = (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255  # as CSS Masking has it
        share = round(paint.opacity * (1 if is_alpha else luminance), 3)
        by_share.setdefault(share, []).append(shape)
    by_share.pop(0, None)
    result = []
    for share, shapes in by_share.items():
        seen = clipped(daubs, united(shapes))
        result += faded(seen, share) if share < 1 else seen
    return result


def _is_chosen(element: Element) -> bool:
    """Tell whether it is meant for an English reader without Illustrator's extensions."""
    languages = element.own.get("systemLanguage", "en").split(",")
    is_english = any(language.strip().partition("-")[0] == "en" for language in languages)
    return is_english and "requiredExtensions" not in element.own


def _color(text: str, properties: Properties) -> Paint:
    if text.strip().lower() == "currentcolor":
        text = properties["color"]
    return values.color(text) or _BLACK.faded(0)


def _frame(properties: Properties, view: Frame, usual: Frame) -> Frame:
    sides = usual._asdict().items()
    return Frame(*(measure(properties, name, view, default) for name, default in sides))


def _shift(context: Context) -> Transform:
    """Return the move that the x and y of a `use` make."""
    x, y = (measure(context.properties, name, context.view) for name in "xy")
    return Transform().translate(x, y)


def _shifted(context: Context) -> Context:
    return context.then(_shift(context))

"""The outline and the pen of each of SVG's shapes."""

import math
import re
from typing import Any

import svgelements

from renderer import limits
from renderer.art.outline import Segment, cubic_of
from renderer.errors import DesignError
from renderer.faces.drawings import values
from renderer.faces.drawings.contours import CAPS, JOINS, Contour, Pen
from renderer.faces.drawings.document import Properties
from renderer.faces.drawings.values import Frame

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_ACROSS = ("x", "x1", "x2", "cx", "rx", "width")
_DOWN = ("y", "y1", "y2", "cy", "ry", "height")
_ARC_STEP = math.pi / 4  # a cubic keeps within a few millionths of the radius over this angle


def measure(properties: Properties, name: str, view: Frame, default: float = 0) -> float:
    """Read a length. A percentage is of the view's width, its height or their mean."""
    whole = view.width if name in _ACROSS else view.height if name in _DOWN else _mean_side(view)
    value = values.length(properties.get(name), whole)
    return default if value is None else value


def _mean_side(view: Frame) -> float:
    return math.hypot(view.width, view.height) / math.sqrt(2)


def outline_of(tag: str, properties: Properties, view: Frame) -> list[Contour]:
    def get(*names: str, default: float = 0) -> list[float]:
        return [measure(properties, name, view, default) for name in names]

    if tag == "path":
        return _parse(properties.get("d", ""))
    if tag == "line":
        return _parse("M {} {} L {} {}".format(*get("x1", "y1", "x2", "y2")))
    if tag in ("polyline", "polygon"):
        numbers = values.numbers(properties.get("points", ""))
        pairs = " ".join(map(str, numbers[: len(numbers) // 2 * 2]))
        return _parse(f"M {pairs}" + "Z" * (tag == "polygon")) if pairs else []
    rx, ry = get("r", "r") if tag == "circle" else get("rx", "ry", default=-1)
    rx, ry = (ry if rx < 0 else rx), (rx if ry < 0 else ry)
    if tag == "rect":
        return rectangle(Frame(*get("x", "y", "width", "height")), rx, ry)
    if min(rx, ry) <= 0:
        return []
    x, y = get("cx", "cy")
    half = f"A {rx} {ry} 0 0 1"
    return _parse(f"M {x + rx} {y} {half} {x - rx} {y} {half} {x + rx} {y} Z")


def rectangle(frame: Frame, rx: float = 0, ry: float = 0) -> list[Contour]:
    left, top, width, height = frame
    if min(width, height) <= 0:
        return []
    right = left + width
    bottom = top + height
    if min(rx, ry) <= 0:
        return _parse(f"M {left} {top} H {right} V {bottom} H {left} Z")
    rx = min(rx, width / 2)
    ry = min(ry, height / 2)
    corner = f"A {rx} {ry} 0 0 1"
    return _parse(
        f"M {left + rx} {top} H {right - rx} {corner} {right} {top + ry} "
        f"V {bottom - ry} {corner} {right - rx} {bottom} H {left + rx} "
        f"{corner} {left} {bottom - ry} V {top + ry} {corner} {left + rx} {top} Z"
    )


def pen_of(properties: Properties, view: Frame) -> Pen:
    words = properties["stroke-dasharray"].replace(",", " ").split()
    lengths = [values.length(word, _mean_side(view)) for word in words]
    dashes = [each for each in lengths if each is not None and each >= 0]
    if len(dashes) < len(words) or not any(dashes):
        dashes = []
    cap = properties["stroke-linecap"]
    join = properties["stroke-linejoin"]
    return Pen(
        width=measure(properties, "stroke-width", view),
        cap=cap if cap in CAPS else "butt",
        join=join if join in JOINS else "miter",
        miter_limit=measure(properties, "stroke-miterlimit", view),
        dashes=dashes * 2 if len(dashes) % 2 else dashes,
        dash_offset=measure(properties, "stroke-dashoffset", view),
    )


class _Path(svgelements.Path):  # type: ignore[misc]
    """Reflects a control point only from a curve of the same kind, as SVG says."""

    def smooth_cubic(self, *points: Any, **keys: Any) -> Any:
        if self and isinstance(self[-1], svgelements.QuadraticBezier):
            return self.cubic(self.current_point, *points, **keys)
        return super().smooth_cubic(*points, **keys)

    def smooth_quad(self, *points: Any, **keys: Any) -> Any:
        if self and isinstance(self[-1], svgelements.CubicBezier):
            return self.quad(self.current_point, *points, **keys)
        return super().smooth_quad(*points, **keys)


def _parse(data: str) -> list[Contour]:
    if not data.startswith(("M", "m")):  # SVG draws nothing of such a path
        return []
    commands = len(re.findall("[A-DF-Za-df-z]", data))
    at_least = max(commands, len(values.numbers(data)) // 7)  # an arc takes seven numbers
    limits.check(at_least, limits.DRAWING_SEGMENTS, "segments", "simplify the drawing")
    contours = []
    run: list[Segment] = []
    try:
        for step in _Path(data):
            is_close = isinstance(step, svgelements.Close)
            if is_close and (not run or step.start != step.end):
                run += _segments(step)
            if is_close or isinstance(step, svgelements.Move):
                contours.append(Contour(tuple(run), is_close))
                run = []
            else:
                run += _segments(step)
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError):
        raise DesignError("has path data that cannot be read; save the drawing again") from None
    contours.append(Contour(tuple(run), is_closed=False))
    return [contour for contour in contours if contour.segments]


def _segments(step: Any) -> list[Segment]:
    if isinstance(step, svgelements.Arc):
        if not step.sweep:  # with no radius, it is a line
            return [(complex(step.start), complex(step.end))]
        curves = step.as_cubic_curves(math.ceil(abs(step.sweep) / _ARC_STEP))
        return [tuple(map(complex, curve)) for curve in curves]
    points = tuple(complex(point.x, point.y) for point in step)
    return [cubic_of(*points) if len(points) == 3 else points]

"""The order of a sheet's cuts, and where each starts, so that the cutter travels little."""

import numpy as np
import shapely

from renderer.faces.arcs import Arc

Cut = list[Arc]  # closed, so the cutter leaves it where it came in

_LOOK_AHEAD = 200  # cuts; a limit keeps the time in step with their number
_WORTHWHILE = 0.01  # millimetres saved


def in_cutting_order(holes: list[Cut], edge: Cut) -> list[Cut]:
    """Start from the top left. The edge comes last, so that the sheet is held while it is cut."""
    route = _untangled(_nearest_first(holes))
    last = route[-1][0].start
    corner = min(range(len(edge)), key=lambda at: abs(edge[at].start - last))
    return [*route, edge[corner:] + edge[:corner]]


def _nearest_first(cuts: list[Cut]) -> list[Cut]:
    """Go each time to the nearest corner of any cut that is left."""
    corners = np.array([arc.start for cut in cuts for arc in cut])
    owners = np.repeat(np.arange(len(cuts)), list(map(len, cuts)))
    firsts = np.searchsorted(owners, np.arange(len(cuts)))
    tree = shapely.STRtree(np.asarray(shapely.points(corners.real, corners.imag)))
    is_left = np.ones(len(cuts), bool)

    def nearest_to(here: complex) -> int:
        point = shapely.Point(here.real, here.imag)
        reach = 4.0
        while True:
            near = tree.query(point, predicate="dwithin", distance=reach)
            near = np.sort(near[is_left[owners[near]]])
            if near.size:
                return int(near[abs(corners[near] - here).argmin()])
            reach *= 2

    route: list[Cut] = []
    for _ in cuts:
        corner = nearest_to(route[-1][0].start if route else 0j)
        owner = owners[corner]
        start = corner - firsts[owner]
        route.append(cuts[owner][start:] + cuts[owner][:start])
        is_left[owner] = False
    return route


def _untangled(route: list[Cut]) -> list[Cut]:
    """Take runs of cuts backwards wherever that is shorter (2-opt)."""
    stops = np.array([0j, *(cut[0].start for cut in route)])
    order = np.arange(-1, len(route))
    is_settled = False
    while not is_settled:
        is_settled = True
        for first in range(1, len(stops) - 2):
            before = stops[first - 1]
            afters = stops[first + 1 : first + _LOOK_AHEAD]
            lasts = stops[first : first + len(afters)]
            forwards = abs(stops[first] - before) + abs(afters - lasts)
            backwards = abs(lasts - before) + abs(afters - stops[first])
            saved = forwards - backwards
            if saved.max() > _WORTHWHILE:
                run = slice(first, first + saved.argmax() + 1)
                stops[run] = stops[run][::-1]
                order[run] = order[run][::-1]
                is_settled = False
    return [route[index] for index in order[1:]]

"""Seeded edge-matching boards that have a solution, and a SAT encoding of them."""

import random
from collections import defaultdict


def make_board(side, colours, framed, seed):
    """Pieces cut from a random board, then turned and shuffled. The frame's label is 0."""
    draw = random.Random(f"{side} {colours} {framed} {seed}")

    def joints():
        return [
            [0 if framed and line in (0, side) else draw.randint(1, colours) for _ in range(side)]
            for line in range(side + 1)
        ]

    across, down, pieces = joints(), joints(), []
    for y in range(side):
        for x in range(side):
            edges = (across[y][x], down[x + 1][y], across[y + 1][x], down[x][y])
            turns = draw.randrange(4)
            pieces.append(edges[turns:] + edges[:turns])
    draw.shuffle(pieces)
    return pieces


def encode(pieces, side, framed):
    """A variable for each placement and for each joint's colour, with support both ways.

    Placements that break the frame are left out, turns that look alike are merged, and the turn
    of the whole board is fixed.
    """
    from pysat.card import CardEnc, EncType
    from pysat.formula import IDPool

    pool, clauses = IDPool(), []
    at_place, of_piece, supports = defaultdict(list), defaultdict(list), defaultdict(list)
    pinned = next(n for n, edges in enumerate(pieces) if not framed or edges.count(0) == 2)
    for y in range(side):
        for x in range(side):
            outer = (y == 0, x == side - 1, y == side - 1, x == 0)
            joints = (("-", x, y), ("|", x + 1, y), ("-", x, y + 1), ("|", x, y))
            for number, edges in enumerate(pieces):
                ways = dict.fromkeys(edges[turns:] + edges[:turns] for turns in range(4))
                if number == pinned:
                    ways = (ways if (x, y) == (0, 0) else []) if framed else [edges]
                for way in ways:
                    if framed and outer != tuple(label == 0 for label in way):
                        continue
                    placement = pool.id((x, y, number, way))
                    at_place[x, y].append(placement)
                    of_piece[number].append(placement)
                    for joint, label, is_outer in zip(joints, way, outer, strict=True):
                        if not is_outer:
                            clauses.append([-placement, pool.id((joint, label))])
                            supports[x, y, joint, label].append(placement)
    labels = sorted({label for edges in pieces for label in edges})
    one_colour = {}
    for x, y, joint in dict.fromkeys(key[:3] for key in supports):
        one_colour[joint] = [pool.id((joint, label)) for label in labels]
        clauses += [[-pool.id((joint, label)), *supports[x, y, joint, label]] for label in labels]
    for group in (*at_place.values(), *of_piece.values(), *one_colour.values()):
        kind = EncType.pairwise if len(group) < 8 else EncType.seqcounter
        clauses += [group, *CardEnc.atmost(group, 1, vpool=pool, encoding=kind).clauses]
    return clauses

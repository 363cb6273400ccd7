"""The processes that speed.py times, other than the bdpq command itself."""

import random
import signal
import sys
import time
from functools import partial

SIDE = 60


def pyvips_floor(how, output, compression, *pictures):
    """The tiles come ready drawn, with their grout, which spares the peer that work."""
    import pyvips

    tiles = [pyvips.Image.new_from_file(path).copy_memory() for path in pictures]
    if how == "replicate":
        floor = tiles[0].replicate(SIDE, SIDE)
    else:
        # Straight from files, the tiles carry a demand hint that makes arrayjoin far slower.
        tiles = [tile.replicate(1, 1).copy_memory() for tile in tiles]
        floor = pyvips.Image.arrayjoin(random.Random(0).choices(tiles, k=SIDE**2), across=SIDE)
    floor.pngsave(output, **({} if compression == "default" else {"compression": int(compression)}))


def solve_board(solver, side, colours, framed, seed, cap):
    """Print the seconds spent taking in the board and solving it, then those of solving alone.

    Writing the peer's clauses, which is slow in Python, is not counted.
    """
    from boards import encode, make_board

    side, framed = int(side), framed == "True"
    pieces = make_board(side, int(colours), framed, int(seed))
    if solver == "bdpq":
        from renderer.matching.puzzle import Puzzle
        from renderer.matching.solver import solve

        start = time.perf_counter()
        search = partial(solve, Puzzle(side, side, pieces, frame=0 if framed else None))
    else:
        from pysat.solvers import Cadical195

        clauses = encode(pieces, side, framed)
        start = time.perf_counter()
        search = Cadical195(bootstrap_with=clauses).solve
    signal.alarm(int(cap))
    loaded = time.perf_counter()
    assert search(), "every board has a solution"
    print(time.perf_counter() - start, time.perf_counter() - loaded)


if __name__ == "__main__":
    {"pyvips": pyvips_floor, "solve": solve_board}[sys.argv[1]](*sys.argv[2:])

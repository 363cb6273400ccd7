"""List how like its tile each likeness in the gallery is, and how long it takes to make.

python tests/benchmarks/likeness.py
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from faces.resemblance import resemblance
from samples import GALLERY

from renderer import load
from renderer.faces.likeness import is_typed_cell_for_cell, shown_rows
from renderer.text.tile import Laid

LEAST = 0.85

if __name__ == "__main__":
    scores = []
    for path in sorted(GALLERY.glob("*.toml")):
        design = load(path)
        for tile in design.plan.tiles:
            if is_typed_cell_for_cell(tile):
                continue
            start = time.perf_counter()
            shown_rows(Laid(tile), design.style)
            milliseconds = 1000 * (time.perf_counter() - start)
            scores.append(resemblance(tile, design.style))
            cells = "{}x{}".format(*tile.grid)
            print(
                f"{path.stem:20} {tile.name:12} {cells:>7} {scores[-1]:.3f} {milliseconds:5.0f} ms"
            )
    print(f"{len(scores)} tiles, from {min(scores):.3f} to {max(scores):.3f}")
    sys.exit(not all(score >= LEAST for score in scores))

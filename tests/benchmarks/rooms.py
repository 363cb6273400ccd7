"""Lay many rooms in round figures, in every shape and bond, and list any that go wrong.

python tests/benchmarks/rooms.py [COUNT]
"""

import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from floor.round_rooms import check_job, round_job, shaped_job


def fault_of(seed):
    try:
        check_job((shaped_job if seed % 2 else round_job)(seed))
    except Exception as error:
        print(seed, repr(error), flush=True)
        return repr(error)
    return "sound"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 20_000
    with Pool() as pool:
        print(Counter(pool.imap_unordered(fault_of, range(count), chunksize=50)))

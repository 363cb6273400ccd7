"""Orders in which to fill a board."""

from renderer.matching.puzzle import Place, Puzzle


def by_lines(puzzle: Puzzle) -> list[Place]:
    """Along the shorter side, which closes each line soonest."""
    return puzzle.places if puzzle.columns <= puzzle.rows else sorted(puzzle.places)


def growing_square(puzzle: Puzzle) -> list[Place]:
    """Gives the most neighbours to the fewest pieces, so that a wrong start shows early."""
    return sorted(puzzle.places, key=lambda place: (max(place), place[1], place[0]))


def inward_spiral(puzzle: Puzzle) -> list[Place]:
    """Spends the frame's pieces while there is choice, and leaves a compact hole for the end."""
    right, bottom = puzzle.columns - 1, puzzle.rows - 1

    def position(place: Place) -> tuple[int, int]:
        x, y = place
        ring = min(x, y, right - x, bottom - y)
        is_outbound = y == ring or x == right - ring
        return ring, x + y if is_outbound else 2 * (right + bottom) - x - y

    return sorted(puzzle.places, key=position)

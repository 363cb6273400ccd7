"""Lines of words, as they are typed or as a spreadsheet saves them."""

import re
import unicodedata
from collections.abc import Iterator

from renderer.errors import DesignError
from renderer.text.pattern import unfenced


def rows_of_words(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and words. Skips comments (but not #c0ffee) and Excel's `sep=`."""
    plain = unicodedata.normalize("NFC", unfenced(text)).replace("−", "-")
    for number, line in enumerate(plain.split("\n"), 1):
        if re.match(r"\s*#(?![0-9a-fA-F]+\b)|sep=.$", line):
            continue
        if gap := re.search(r"(?:^|[,;]) *[,;](?= *[^\s,;])", line):
            raise DesignError(f"line {number}, column {gap.end()}: a value is missing; fill it in")
        words = [quoted or bare for quoted, bare in re.findall(r'"([^"]+)"|([^\s,;]+)', line)]
        if words:
            yield number, words

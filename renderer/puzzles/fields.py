"""Lines of words, as they are typed or as a spreadsheet saves them."""

import re
from collections.abc import Iterator

from renderer.art.characters import composed
from renderer.errors import DesignError, quote
from renderer.text.pattern import unfenced

_SPREADSHEET_ERROR = re.compile(r"(?<![^\s,;\"])(?:#[A-ZÄÖÜ/0_]+[!?]|#N/?[ADV]\b|###+(?=[,;\t]))")
_HEX_LABEL = re.compile(r"#[0-9a-fA-F]+(?![^\s,;])")
_COMMENT_LIKE_A_ROW = re.compile(r"#[^\s,;]++(?:[,;\t]\S|(?: ++[0-9]++){2,}$)")


def rows_of_words(text: str, is_table: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and words, without comments or Excel's `sep=`.

    Nothing tells a table's width but its rows, so there an empty last field counts too.
    """
    separators: set[str] = set()
    grouped = None
    for number, typed in enumerate(composed(unfenced(text)).replace("−", "-").split("\n"), 1):
        line = typed.strip(" ")
        if re.fullmatch("sep=.", line) or not line or _is_comment(line.strip(), number):
            continue
        if error := _SPREADSHEET_ERROR.search(line):
            raise DesignError(f"{quote(error[0])} is a spreadsheet's error; fix it", line=number)
        _check_filled(typed, number, is_table)
        if not is_table:
            separators, grouped = set(), None
        separators.update(re.findall(r"(?<=[0-9])(, |[,;\t ])(?=[ \t]*+[0-9])", line))
        grouped = grouped or re.search(r"(?<![0-9])[1-9][0-9]{0,2}([, ])[0-9]{3}(?![0-9])", line)
        if grouped and separators - {grouped[1]}:
            raise DesignError(
                f"{quote(grouped[0])} could be one number or two; write no "
                "separator for thousands, and the same one between all numbers",
                line=number,
            )
        words = [quoted or bare for quoted, bare in re.findall(r'"([^"]+)"|([^\s,;]+)', line)]
        if words:
            yield number, words


def _is_comment(line: str, number: int) -> bool:
    if not line.startswith("#") or _HEX_LABEL.match(line) or _SPREADSHEET_ERROR.match(line):
        return False
    if _COMMENT_LIKE_A_ROW.match(line):
        raise DesignError(
            "could be a comment or a row; for a comment, put a space after the #", line=number
        )
    return True


def _check_filled(line: str, number: int, is_table: bool) -> None:
    if is_table and re.fullmatch("[0-9.\t]+", line):  # copied from a spreadsheet
        line = line.replace("\t", ",")
    if is_table and not line.strip(",; "):
        raise DesignError("the row is empty; write 0 for each empty place", line=number)
    gap = re.search(r"(?:^|[,;]) *+[,;](?= *+[^\s,;])", line)
    if is_table and not gap:
        gap = re.search(r"[,;] *+$", line)
    if gap:
        raise DesignError("a value is missing; fill it in", line=number, column=gap.end())

"""Pictures that the page has sent. They are held in memory, and reach the disk only when asked."""

import threading
from typing import NamedTuple

from renderer import limits
from renderer.errors import DesignError
from renderer.ledger import digest
from renderer.signatures import BITMAP_FORMATS, picture_format

_MOST_KEPT = 6


class Upload(NamedTuple):
    data: bytes
    preview: bytes = b""  # of a photograph: a small upright JPEG, with none of its other data


class Uploads:
    def __init__(self) -> None:
        self._kept: dict[str, Upload] = {}
        self._turn = threading.Lock()

    def keep(self, upload: Upload) -> str:
        """Return the name to ask for it by. The one that is longest unused makes way."""
        name = digest(upload.data)
        with self._turn:
            self._kept.pop(name, None)
            self._kept[name] = upload
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return name

    def find(self, name: str) -> Upload:
        with self._turn:
            if name not in self._kept:
                raise DesignError("the studio no longer holds that picture; open it again")
            self._kept[name] = self._kept.pop(name)
            return self._kept[name]


def kind_of(data: bytes) -> str:
    """Tell a "drawing" from a "photograph" by what a file holds, and refuse anything else."""
    name = picture_format(data[: limits.FILE_BYTES])
    if name == "SVG":
        return "drawing"
    if name in BITMAP_FORMATS:
        return "photograph"
    what = f"a {name} picture, which is not read" if name else "not a picture"
    raise DesignError(f"that is {what}; give a JPEG, PNG, WebP or SVG file")

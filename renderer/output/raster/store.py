"""Pictures that are kept for use again, within a bound on their memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PIL import Image

_OVERHEAD = 500  # bytes that even the smallest picture takes, with its key


class Store:
    """When it is full, the picture that was used longest ago is dropped."""

    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._pictures: OrderedDict[Hashable, Image.Image] = OrderedDict()

    def get(self, key: Hashable, draw: Callable[[], Image.Image]) -> Image.Image:
        """Return the picture that is kept under `key`, drawing it first if there is none."""
        if picture := self._pictures.get(key):
            self._pictures.move_to_end(key)
            return picture
        picture = draw()
        self._pictures[key] = picture
        self._room -= _bytes_in(picture)
        while self._room < 0:
            _, oldest = self._pictures.popitem(last=False)
            self._room += _bytes_in(oldest)
        return picture


def _bytes_in(picture: Image.Image) -> int:
    depth = 1 if picture.mode == "L" else 4  # Pillow pads RGB
    return picture.width * picture.height * depth + _OVERHEAD

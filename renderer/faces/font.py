"""A typeface, and its letters set in square cells."""

from functools import cache, lru_cache
from importlib import import_module
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from renderer import limits
from renderer.art.pose import POSES, Pose
from renderer.errors import DesignError, located
from renderer.files import StrPath, read_bytes
from renderer.text.rules import Look

FONTS = Path(import_module("renderer_fonts").__path__[0])
BUNDLED = FONTS / "DejaVuSansMono-Bold.ttf"
PROSE = FONTS / "DejaVuSans.ttf"  # for labels, never for cells

# The font is set one em to a cell. These are shares of that.
BASELINE = 0.865  # centres capitals and digits
CLEARANCE = 1 / 16
_UNASSIGNED = "\U0010fffe"
_PROBE = 128  # the size at which a letter's shape is judged, whatever size it is drawn at


class Font:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.data = data
        self._sizes: dict[int, ImageFont.FreeTypeFont] = {}
        self._drawn_as = cache(self._family_to_draw)
        self._probe = cache(lambda char: self._ink(char, _PROBE))
        self._missing = self._probe(_UNASSIGNED)

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._sizes:
            # Bytes, because a wrong path would load a system font. BASIC, because the default
            # engine depends on the machine and shifts glyphs.
            self._sizes[size] = ImageFont.truetype(
                BytesIO(self.data), size, layout_engine=ImageFont.Layout.BASIC
            )
        return self._sizes[size]

    def _ink(self, char: str, size: int) -> tuple[Image.Image, int]:
        """The glyph cropped to its ink, and how far the ink's top is below the baseline."""
        try:
            font = self.at(size)
            left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
            mask = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(mask).text((-left, -top), char, 255, font, "ls")
        except (OSError, ValueError, Image.DecompressionBombError):
            raise DesignError(
                "is damaged or is not a font; give a TTF or OTF file", file=self.name
            ) from None
        box = mask.getbbox() or (0, 0, 0, 0)
        return mask.crop(box), top + box[1]

    def has(self, char: str) -> bool:
        """Pillow draws a missing glyph as a box, silently; so compare with that box."""
        glyph = self._probe(char)
        return glyph[0].width > 0 and glyph != self._missing

    def look(self, look: Look) -> Look:
        """The same look, from a member of its family that this font has."""
        family, member = self._drawn_as(look.family)
        return Look(family, member.inverse.then(look.pose))

    def _family_to_draw(self, family: str) -> tuple[str, Pose]:
        present = (pose for pose in POSES if family[pose] != " " and self.has(family[pose]))
        member = next(present, Pose.UPRIGHT)
        char, spelling = family[member], [family[member.then(pose)] for pose in POSES]
        if len(set(family) - {" "}) == 1 and self.has(char):
            for flip in self._symmetries(char):
                spelling[flip] = char
            if spelling[Pose.FLIP_X] == spelling[Pose.FLIP_Y] == char:
                spelling[Pose.HALF_TURN] = char
        return "".join(spelling), member

    def _symmetries(self, char: str) -> list[Pose]:
        """The flips that leave the letter all but unchanged."""
        ink, top = self._probe(char)
        middle = BASELINE + (top + ink.height / 2) / _PROBE
        flips = {Pose.FLIP_X: ImageOps.mirror(ink)}
        if abs(middle - 0.5) < 0.13:  # an underscore is not a dash
            flips[Pose.FLIP_Y] = ImageOps.flip(ink)
        return [
            pose
            for pose, flipped in flips.items()
            if ink_in(ImageChops.difference(ink, flipped)) < 0.1 * ink_in(ink)
        ]

    def letter(self, char: str, side: int, centred: bool) -> Image.Image:
        """`char` in a square: on the baseline, or with its ink `centred`."""
        ink, top = self._ink(char, side)
        clearance = round(side * CLEARANCE)
        room = side - 2 * clearance
        if max(ink.size) > room:
            ink = ImageOps.contain(ink, (room, room))
        y = min(max(round(side * BASELINE) + top, clearance), side - clearance - ink.height)
        mask = Image.new("L", (side, side))
        mask.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2 if centred else y))
        return mask


def ink_in(mask: Image.Image) -> int:
    return sum(level * count for level, count in enumerate(mask.histogram()))


_font = lru_cache(maxsize=4)(Font)


def load_font(path: StrPath | None = None) -> Font:
    """A user's font is read each time, since its file may have changed."""
    return _read_font(path, str(path)) if path else _bundled_font()


@cache
def _bundled_font() -> Font:
    return _read_font(BUNDLED, "the bundled font")


def _read_font(path: StrPath, name: str) -> Font:
    with located(str(path)):
        data = read_bytes(path, limits.FONT_BYTES)
    return _font(data, name)


@cache
def prose(size: int) -> ImageFont.FreeTypeFont:
    return load_font(PROSE).at(size)

"""Large masks, held compressed so that a picture's memory does not follow its tiles' size."""

from PIL import Image
from zlib_ng import zlib_ng

from renderer.output.raster.masks import Box, cut

_BLOCK = 256


class PackedMask:
    def __init__(self, mask: Image.Image) -> None:
        self.size = mask.size
        self._blocks = {
            (x, y): zlib_ng.compress(block.tobytes(), 1)
            for y in range(0, mask.height, _BLOCK)
            for x in range(0, mask.width, _BLOCK)
            if (block := cut(mask, (x, y, x + _BLOCK, y + _BLOCK))).getbbox()
        }

    def crop(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        part = Image.new("L", (right - left, bottom - top))
        for y in range(top - top % _BLOCK, bottom, _BLOCK):
            for x in range(left - left % _BLOCK, right, _BLOCK):
                if data := self._blocks.get((x, y)):
                    block = Image.frombytes("L", (_BLOCK, _BLOCK), zlib_ng.decompress(data))
                    part.paste(block, (x - left, y - top))
        return part

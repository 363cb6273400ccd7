"""A command that goes past each stated limit. The tests check the message; speed.py, the time."""

import struct
import zlib
from pathlib import Path

LAYER = "[[tiles.a.layers]]\npattern = 'b'\n"


def _png_header(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"


def past_limits():
    """Writes the input files in the working folder. The keys are names in renderer.limits."""
    files = {
        "b.txt": "b",
        "wide.txt": "b" * 257,
        "full.txt": "256\nb\n",
        "kinds.toml": "".join(f"tiles.t{n}.pattern = 'b'\n" for n in range(101)),
        "letters.toml": 'tiles.a.draw = "canvas 256 256 b"',
        "inks.toml": "".join(f"tiles.t{n}.pattern = 'b/●'\n" for n in range(100)),
        "layers.toml": LAYER * 33,
        "cutouts.toml": f"{LAYER}[floor]\nroom = '1mx1m'\n"
        + "[[floor.cutouts]]\nat = [0, 0]\nsize = '1x1cm'\n" * 101,
        "far.toml": 'tiles.a.layers = [{ path = "M 0 0 H 100001" }]',
        "segments.toml": f'tiles.a.layers = [{{ spin = 72, path = "M 0 0{" 1 1" * 700}" }}]',
        "deep.svg": f"<svg>{'<g>' * 100}{'</g>' * 100}</svg>",
        "crowded.svg": f"<svg>{'<g/>' * 20_000}</svg>",
        "long.svg": f"<svg><path d='M0 0{'h1v1' * 25_001}'/></svg>",
        "spin.toml": LAYER + "spin = 73",
        "weight.toml": LAYER + "weight = 4.5",
        "merged.toml": '[[tiles.a.layers]]\ndraw = "canvas 256 256 ●"\nspin = 72',
        "cells.toml": "".join(f'tiles.t{n}.pattern = "256\\nb"\n' for n in range(100)),
        "many.csv": "".join(f"Red {n},#ff0000\n" for n in range(1001)),
        "long.csv": "x" * 81 + ",#ff0000",
        "palettes.toml": "".join(f"palettes.p{n} = {{}}\n" for n in range(51)) + LAYER,
        "long.cmd": "canvas 256 256\n" + "fill 1 1 256 256 x\n" * 10_000,
        "many.txt": "1 1 1 1\n" * 200_000,
        "label.txt": "a b c " + "d" * 25,
        "digits.txt": "2" * 31,
    }
    for name, text in files.items():
        Path(name).write_text(text)
    for name in ("big.txt", "big.ttf", "big.png", "big.svg"):
        with Path(name).open("wb") as sparse:
            sparse.truncate(10**9)
    Path("vast.png").write_bytes(_png_header(13_100))
    return {
        "FILE_BYTES": "render big.txt",
        "FONT_BYTES": "render b.txt --font big.ttf -o a.png",
        "PICTURE_BYTES": "compare b.txt big.png",
        "PATTERN_SIDE": "render wide.txt",
        "WALLS": "render b.txt --room " + "right1m,down1m," * 101,
        "CUTOUTS": "render cutouts.toml",
        "PLANNED_TILES": "render b.txt --room 200mx200m --bond diagonal",
        "EDGE_TILES": "render b.txt --room 200mx5cm --tile-size 1cm --bond brick",
        "LAYERS": "render layers.toml",
        "PATH_NUMBER": "render far.toml",
        "PATH_SEGMENTS": "render segments.toml",
        "DRAWING_BYTES": "render big.svg",
        "DRAWING_DEPTH": "render deep.svg",
        "DRAWING_ELEMENTS": "render crowded.svg",
        "DRAWING_SEGMENTS": "render long.svg",
        "BITMAP_PIXELS": "render vast.png",
        "SPIN": "render spin.toml",
        "WEIGHT": "render weight.toml",
        "MERGED_SHAPES": "render merged.toml",
        "DESIGN_TILES": "render kinds.toml",
        "DESIGN_CELLS": "render cells.toml",
        "FLOOR_TILES": "render b.txt --grid 1001x1000 --lay random",
        "TEXT_CHARACTERS": "render full.txt --grid 1000x1000 --lay random",
        "PIGMENTS": "render b.txt --pigments many.csv",
        "PIGMENT_NAME": "render b.txt --pigments long.csv",
        "OWN_PALETTES": "render palettes.toml",
        "TILE_MM": "render b.txt --tile-size 3.1m",
        "GROUT_MM": "render b.txt --grout 51mm",
        "WALL_GAP_MM": "render b.txt --room 1mx1m --wall-gap 101mm",
        "ROOM_MM": "render b.txt --room 201mx1m",
        "TILE_PIXELS_SIDE": "render b.txt --cell 9000 -o a.png",
        "DISTINCT_TILE_PIXELS": "render b.txt --lay turn --cell 5000 -o a.png",
        "PNG_SIDE": "render b.txt --grid 20000x1 --cell 32 -o a.png",
        "PNG_PIXELS": "render b.txt --grid 1000x1000 --cell 64 -o a.png",
        "IMAGE_PIXELS": "render b.txt --grid 210x210 --cell 32 -o a.jpg",
        "COMPARED_PIXELS": "compare b.txt vast.png",
        "VIEW_WIDTH": "view b.txt --width 8001 -o a.png",
        "VIEWED_CELLS": "view full.txt --room 10mx10m -o a.png",
        "PAPER_MM": "print b.txt --paper 6mx6m -o a.pdf",
        "PRINTED_TILES": "print b.txt --grid 1000x1000 -o a.pdf",
        "SHEETS": "print b.txt --poster --room 30mx30m -o a.pdf",
        "STENCIL_SHAPES": "stencil letters.toml -o cut",
        "STENCILS": "stencil inks.toml --grid 100x1 -o cut",
        "BRIDGE_MM": "stencil b.txt --bridge 11mm -o cut",
        "COMPARED_TILES": "compare b.txt --grid 101x100",
        "CANVAS_COMMANDS": "draw long.cmd",
        "MATCHED_TILES": "render b.txt --lay match --grid 201x200",
        "PUZZLE_PIECES": "puzzle edges many.txt",
        "LABEL_LENGTH": "puzzle edges label.txt",
        "BOARD_DIGITS": "puzzle slide digits.txt left",
        "PRODUCT_DIGITS": "puzzle products " + "9" * 2001,
    }

"""Telling a picture from typed text, without loading a library that reads pictures."""

import re
from pathlib import Path

import webencodings

_SUFFIXES = """
    png apng jpg jpeg jpe jfif webp gif bmp dib tif tiff ico icns avif heic heif jxl jp2 j2k qoi
    psd xcf tga pcx dds exr pbm pgm ppm pnm xbm xpm dng cr2 cr3 nef arw
    svg svgz pdf eps ps ai emf wmf dxf dwg
"""
PICTURE_SUFFIXES = frozenset(f".{suffix}" for suffix in _SUFFIXES.split())
BITMAP_FORMATS = ("PNG", "JPEG", "WebP", "GIF", "BMP", "TIFF")  # those that can be opened

# Each takes in a byte that no pattern can hold, since a pattern may well start with BM or GIF89a.
_BINARY = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF.{4}WEBPVP8.{1,12}\0",
    "GIF": rb"GIF8[79]a.{0,800}\0",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "AVIF": rb"\0...ftypavi[fs]",
    "HEIC": rb"\0...ftyp(?:he[iv][cxms]|m[is]f1)",
    "JPEG XL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "JPEG 2000": rb"\xff\x4f\xff\x51|\0\0\0\x0cjP  ",
    "an icon": rb"\0\0\x01\0|icns\0",
    "QOI": rb"qoif\0",
    "Photoshop": rb"8BPS\0",
    "GIMP": rb"gimp xcf .{4}\0",
    "EMF": rb"\x01\0\0\0.{36} EMF",
    "EPS": rb"\xc5\xd0\xd3\xc6",
}
_XML_PROLOG = r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
_TEXTUAL = {
    "SVG": rf"\s*+(?:```+[a-z]*+)?{_XML_PROLOG}<(?:[a-z0-9]+:)?svg(?:\s+[a-zA-Z:]+\s*=|\s*>\s*<)",
    "PDF": r"%PDF-[0-9]\.[0-9]",
    "PostScript": r"%!PS-Adobe",
    "DXF": r"\s*0\r?\nSECTION\r?\n",
    "Netpbm": r"P[1-6]\s++(?:#[^\n]*+\s++)*+[0-9]+ [0-9]+\s+\S",
    "XPM": r"/\* XPM \*/",
    "XBM": r"#define \S*width [0-9]",
}


def is_picture_name(path: object) -> bool:
    return Path(str(path)).suffix.lower() in PICTURE_SUFFIXES


def is_drawing_name(file: str | None) -> bool:
    return Path(file or "").suffix.lower() == ".svg"


def picture_format(start: bytes) -> str | None:
    """The name of the format, if these are the first bytes of a picture or a drawing."""
    for name, signature in _BINARY.items():
        if re.match(signature, start, re.DOTALL):
            return name
    text, _ = webencodings.decode(start, "utf-8")
    for name, opening in _TEXTUAL.items():
        if re.match(opening, text, re.DOTALL | re.ASCII):
            return name
    return None

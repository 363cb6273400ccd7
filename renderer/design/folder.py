"""The files that a design names, which must be inside its own folder."""

import os
from pathlib import Path

from renderer.errors import DesignError, quote


def file_in(folder: Path | None, name: str) -> Path:
    """Return the file that a design names. A design may be a stranger's, so it must be its own."""
    if folder is None:
        raise DesignError(
            f"a design that is not opened from its file has no folder to find {quote(name)} in; "
            "open its file, or write that into it with bdpq render DESIGN -o FILE.toml"
        )
    outside = DesignError(f"{quote(name)} is not inside the design's folder; copy it there")
    relative = Path(name.replace("\\", "/"))  # as typed on Windows
    # Windows would call on a server merely to resolve a path to it.
    if "\0" in name or (relative.drive and relative.drive != folder.absolute().drive):
        raise outside
    path = folder / relative
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise outside
    if not os.path.isfile(path):  # noqa: PTH113, as Path.is_file fails on a name that is too long
        raise DesignError(f"{quote(name)} is not a file in the design's folder; check its name")
    return path


def name_in(folder: Path, file: str) -> str:
    """Return what a design that is saved in a folder calls a picture, which must be inside it."""
    path = Path(os.path.realpath(file))
    home = Path(os.path.realpath(folder))
    if not path.is_relative_to(home):
        raise DesignError(
            f"a design can use only pictures inside its own folder, and {quote(path.name)} is not; "
            "save the design beside the picture, or start from a copy in the design's folder"
        )
    name = path.relative_to(home).as_posix()
    file_in(folder, name.encode(errors="replace").decode())  # as it will be read back
    return name

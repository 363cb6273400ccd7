"""Keeping a design whole, when it comes to name pigments that only the studio was given."""

import tomllib
from pathlib import Path

from renderer import Design
from renderer.design.colors import named_colors
from renderer.design.writing import pigment_link
from renderer.studio.document import Change, changed


def with_pigments_named(text: str, design: Design, folder: Path) -> str:
    """Give a design that uses a pigment its list: by its file, if that is in its folder."""
    pigments = design.style.pigment_list
    is_needed = any(pigments.named(color) for _, color in named_colors(design.recipe))
    if not is_needed or "pigments" in tomllib.loads(text):
        return text
    return changed(text, [Change(["pigments"], pigment_link(pigments, folder) or dict(pigments))])

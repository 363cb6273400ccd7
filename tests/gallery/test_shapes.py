"""Oblongs, hexagons and bonds on the site and the contact sheet."""

import pytest

from renderer import build_gallery, contact_sheet, loads
from renderer.gallery.previews import shrunk

HONEYCOMB = """
    size = { tile = "60mm", shape = "hexagon" }
    tiles.a.pattern = "bbb\\nbbb\\nbbb"
    floor.room = "20cm x 20cm"
"""
HERRINGBONE = """
    size.tile = "90mm x 30mm"
    tiles.a.pattern = "bbb"
    floor = { room = "20cm x 20cm", bond = "herringbone", angle = 45 }
"""


@pytest.mark.parametrize(
    ("source", "caption"),
    [(HONEYCOMB, "hexagon"), (HERRINGBONE, "6 × 2 cells")],
    ids=["hex", "herring"],
)
def test_pointing_at_a_cell_lights_that_cell(new_page, tmp_path, source, caption):
    index = build_gallery({"floor": loads(source)}, tmp_path / "site")
    page = new_page()
    page.goto(next(index.parent.glob("designs/*/index.html")).as_uri())
    assert caption in page.locator(".tiles figcaption").text_content()
    page.get_by_role("slider").press("Home")
    page.locator(".stage").scroll_into_view_if_needed()
    stage = page.locator(".stage").bounding_box()
    found = 0
    for percent in range(22, 80, 6):
        point = [stage["x"] + percent / 100 * stage["width"], stage["y"] + 0.47 * stage["height"]]
        page.mouse.move(*point)
        # The browser's own idea of what is there, which heeds each tile's turn and outline.
        is_lit = page.evaluate(
            """(at) => document.elementsFromPoint(...at)
                .find((each) => each.matches("[data-group]"))?.matches(".lit")""",
            point,
        )
        assert is_lit is not False
        found += bool(is_lit)
    assert found >= 6  # of ten points, since a joint has no text


@pytest.mark.parametrize("source", [HONEYCOMB, HERRINGBONE], ids=["hex", "herring"])
def test_a_large_floor_is_shown_by_a_part_that_is_tiled_all_over(source):
    whole = loads(source.replace("20cm x 20cm", "1.5m x 1.5m") + 'colors.grout = "#ff00ff"')
    part, cell = shrunk(whole, 200)
    picture = part.image(cell=cell).convert("RGB")
    assert part is not whole
    assert 150 < max(picture.size) <= 200
    counts = {color: count for count, color in picture.getcolors(200 * 200)}
    assert counts.get((255, 0, 255), 0) < 0.2 * picture.width * picture.height


def test_a_contact_sheet_has_each_floor_in_its_frame():
    designs = [
        loads(f'{source}colors.ground = "{ground}"')
        for source, ground in ((HONEYCOMB, "#ff0000"), (HERRINGBONE, "#0000ff"))
    ]
    sheet = contact_sheet(designs)
    left = sheet.crop((0, 0, sheet.width // 2, sheet.height))
    right = sheet.crop((sheet.width // 2, 0, sheet.width, sheet.height))
    for half, ground in ((left, (255, 0, 0)), (right, (0, 0, 255))):
        counts = {color: count for count, color in half.getcolors(10**6)}
        assert counts[ground] > 300 * 300 / 4

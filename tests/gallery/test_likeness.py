"""A likeness on a design's page."""

from renderer import build_gallery, load

WEDGE = """
floor.grid = "1x1"
size.grout = "0mm"
palette = "delft"

[tiles.wedge]
symmetry = "none"
stretch = true
pattern = '''
◤◤
◤◤
'''
"""


def test_its_two_colours_follow_the_colourway(tmp_path, new_page):
    source = tmp_path / "designs" / "wedge.toml"
    source.parent.mkdir()
    source.write_text(WEDGE, "utf-8")
    site = build_gallery(source.parent, tmp_path / "site").parent
    (address,) = (path.as_uri() for path in site.glob("designs/*/index.html"))
    for palette in ("delft", "midnight"):
        page = new_page()
        page.goto(f"{address}#colorway={palette}")
        cells = page.locator(".tile span")
        assert "".join(cells.all_text_contents()) == "█◤◤ "
        shown = cells.nth(1).evaluate(
            "cell => ['color', 'backgroundColor'].map(key => getComputedStyle(cell)[key])"
        )
        design = load(source, colorway=palette)
        colors = design.style.swatches(design.plan.tiles)
        assert set(shown) == {"rgb({}, {}, {})".format(*color) for color in colors}

"""Designs that lay a picture, on a site."""

from PIL import Image

from renderer import build_gallery, load


def floor_color(site):
    [page] = (site / "designs").iterdir()
    with Image.open(page / "lisbon.png") as floor:
        return floor.convert("RGB").getpixel((50, 50))


def test_a_page_follows_its_picture_and_publishes_nothing_else(bdpq, folder):
    (folder / "mine").mkdir()
    (folder / "mine" / "d.toml").write_text('tiles.a.picture = "shop.png"')
    Image.new("RGB", (9, 9), "lime").save(folder / "mine" / "private.png")
    exif = Image.Exif()
    exif[0x010E] = "where I live"
    for color in ((255, 0, 0), (0, 0, 255)):
        Image.new("RGB", (40, 40), color).save(folder / "mine" / "shop.png", exif=exif)
        assert bdpq("gallery", "mine", "-o", "site").exit_code == 0
        assert floor_color(folder / "site") == color
    published = b"".join(path.read_bytes() for path in folder.glob("site/designs/*/*"))
    assert b"where I live" not in published
    assert str(folder).encode() not in published
    build_gallery([load("mine/shop.png")], "other")
    assert floor_color(folder / "other") == (0, 0, 255)


def test_a_picture_outside_the_designs_folder_is_not_published(bdpq, folder):
    (folder / "mine").mkdir()
    (folder / "mine" / "d.toml").write_text('tiles.a.picture = "../private.png"')
    Image.new("RGB", (9, 9), "lime").save(folder / "private.png")
    result = bdpq("gallery", "mine", "-o", "site")
    assert result.exit_code == 2
    assert "not inside the design's folder" in result.stderr

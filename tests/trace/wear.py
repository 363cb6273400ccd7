"""Photographs of worn tiles, made from clean pictures."""

import io

import numpy as np
from PIL import Image, ImageCms, ImageDraw


def worn(clean, seed=0):
    """Add a crack, a patch, light that varies by a fifth, noise, and JPEG at quality 70."""
    random = np.random.default_rng(seed)
    photo = clean.convert("RGB")
    width, height = photo.size
    pen = ImageDraw.Draw(photo)
    across = np.linspace(*random.uniform(0.1, 0.9, 2), 9) + random.normal(0, 0.02, 9)
    crack = list(zip(across * width, np.linspace(0, height, 9), strict=True))
    pen.line(crack, fill=(60, 52, 45), width=round(max(photo.size) / 200))
    centre = random.uniform(0.2, 0.8, 2) * photo.size
    radii = np.array([0.08, 0.06]) * photo.size
    pen.ellipse([*(centre - radii), *(centre + radii)], fill=(150, 140, 125))

    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    angle = random.uniform(0, 2 * np.pi)
    light = 1 + 0.07 * (x * np.cos(angle) + y * np.sin(angle)) - 0.03 * (x**2 + y**2)
    pixels = np.asarray(photo) * light[..., None] + random.normal(0, 5, (height, width, 3))
    file = io.BytesIO()
    Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).save(file, "JPEG", quality=70)
    return Image.open(file)


def share_alike(clean, traced):
    """Measure the share of the clean tile's pixels that are within 15 in LittleCMS's CIELAB."""
    profiles = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    transform = ImageCms.buildTransform(*profiles, "RGB", "LAB")

    def lab(picture):
        bands = transform.apply(picture.convert("RGB").resize(clean.size)).split()
        return np.stack(bands, axis=-1) * [100 / 255, 1, 1]

    is_alike = np.linalg.norm(lab(clean) - lab(traced), axis=-1) <= 15
    return is_alike[np.asarray(clean.convert("RGBA"))[..., 3] == 255].mean()

"""Puts ink on paper, and the paper on a table, in good light or bad."""

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from hwr.arrays import Array
from hwr.pictures.filters import Pixels, dilated
from hwr.pictures.tone import Pen, darkness_of


def photographed(
    written: Pixels, others: Pixels, inset: Array, pitch: float, rng: Generator
) -> Pixels:
    """The darkness of a square scene. The table shows within `inset` of each of its sides."""
    side = len(written)
    strength = rng.uniform(0.3, 1) ** 0.7
    pressure = 1 - rng.uniform(0, 0.7) * _clouds(side, (60, 60), rng) ** 2
    ink = np.maximum(written, others * np.float32(rng.uniform(0.7, 1))) / 255 * pressure
    ink = ink ** float(rng.choice([1, 1, 1.5, 2]))  # a finer pen
    light = (1 - strength * ink) * (1 - _printed(side, pitch, strength, rng))
    if rng.random() < 0.25:  # writing on the back
        back = np.roll(written[:, ::-1], rng.integers(side), 0)
        light *= 1 - _blurred(back, rng.uniform(0.7, 1.6)) / 255 * strength * rng.uniform(0.05, 0.3)
    if rng.random() < 0.15:  # a highlighter
        bands = (dilated(written, 4) > 128) & (_clouds(side, (150, 25), rng) > 0.65)
        light *= 1 - rng.uniform(0.1, 0.35) * dilated(bands, 6, (1,))
    if inset.any():
        light = _on_table(light, inset, rng)
    light *= 1 - rng.uniform(0, 0.5) * _clouds(side, (300, 300), rng)
    if rng.random() < 0.2:  # the edge of a shadow, or of a fold
        shadow = (_clouds(side, (400, 400), rng) - 0.5) * rng.uniform(10, 150)
        light *= 1 - rng.uniform(0.1, 0.5) * shadow.clip(0, 1)
    greys = _blurred((light * rng.uniform(150, 255)).astype(np.uint8), rng.uniform(0, 0.7))
    greys += rng.standard_normal(greys.shape, np.float32) * rng.choice([0, 0, 1, 2, 3, 6])
    pen = Pen(is_light=False, width=int(rng.choice([1, 2, 4])))
    return darkness_of(greys.clip(0, 255).astype(np.uint8), pen, sharp=True)


def _printed(side: int, pitch: float, strength: float, rng: Generator) -> Array:
    """Rules, squares or dots; a margin, holes or a binding; and dust."""
    picture = Image.new("L", (side, side))
    draw, shade = ImageDraw.Draw(picture), int(255 * strength * rng.uniform(0.25, 1) ** 2)
    kind = rng.choice(["plain", "ruled", "squared", "dotted"], p=[0.37, 0.31, 0.18, 0.14])
    pitch /= 1 if kind == "ruled" else rng.choice([1, 2, 2, 3])
    width = int(rng.choice([1, 1, 2]))
    across, down = (np.arange(rng.uniform(0, pitch), side, pitch).tolist() for _ in range(2))
    for y in down if kind in {"ruled", "squared"} else ():
        draw.line([0, y, side, y], shade, width)
    for x in across if kind == "squared" else across[1:2] * (kind == "ruled"):
        draw.line([x, 0, x, side], shade)
    for place in [(x, y) for x in across for y in down] * (kind == "dotted"):
        draw.circle(place, width / 2 + 0.5, shade + 30)
    if rng.random() < 0.25:
        x, step, radius = rng.uniform(-5, 15), rng.choice([14, 20, 30, 200]), rng.uniform(2, 6)
        length = rng.choice([0, rng.uniform(5, 25)])
        for y in np.arange(0, side, step):
            draw.circle((x, y), radius, 200)
            draw.line([x - length, y + 4, x, y], 220, 3)
    for place in rng.uniform(0, side, (int(rng.exponential(8) ** 1.5), 2)).tolist():
        draw.circle(place, rng.exponential(0.7), int(rng.uniform(20, 200)))
    return np.asarray(picture) / np.float32(255)


def _on_table(light: Array, inset: Array, rng: Generator) -> Array:
    side, (top, bottom, left, right) = len(light), inset - rng.uniform(10, 45, 4)
    corners = [left, top, side - right, top, side - right, side - bottom, left, side - bottom]
    sheet = Image.new("1", (side, side))
    ImageDraw.Draw(sheet).polygon((corners + rng.normal(0, 4, 8)).tolist(), 1)
    veins = _clouds(2 * side, (rng.choice([2, 6, 15, 30, 90]), rng.choice([2, 3, 5, 8])), rng)
    turned = np.asarray(Image.fromarray(veins).rotate(rng.uniform(0, 180)))
    veins = turned[side // 2 :, side // 2 :][:side, :side] ** rng.uniform(1, 4)
    grain = veins * _clouds(side, (int(rng.integers(2, 20)),) * 2, rng) ** 0.5
    table = rng.uniform(0.2, 1) * (1 - rng.uniform(0, 0.95) * grain)
    return np.where(np.asarray(sheet), light, table)


def _clouds(side: int, span: tuple[int, int], rng: Generator) -> Array:
    """Smooth noise from 0 to 1, which changes over so many pixels across and down."""
    coarse = Image.fromarray(rng.random((side // span[1] + 2, side // span[0] + 2), np.float32))
    return np.asarray(coarse.resize((side, side), Image.Resampling.BILINEAR))


def _blurred(pixels: Pixels, radius: float) -> Array:
    return np.array(Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(radius)), np.float32)

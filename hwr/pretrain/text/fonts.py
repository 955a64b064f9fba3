"""Handwriting fonts, thinned to strokes and stood on our baseline."""

import json
import shutil
import string
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hwr.arrays import Points
from hwr.models.text.glyphs import Glyph
from hwr.pictures.centre_lines import centre_lines

_SIZE = 130  # pixels to the em
_ORIGIN = complex(_SIZE, 2 * _SIZE)


class Font(NamedTuple):
    name: str
    glyphs: dict[str, Glyph]
    is_joined: bool  # whether its letters reach each other when they are set close


def installed(folder: Path) -> list[Path]:
    """Fetches the pinned fonts into `folder`, and gives each one's file."""
    shutil.copytree(Path(__file__).with_name("packages"), folder, dirs_exist_ok=True)
    npm = shutil.which("npm") or "npm"  # on Windows it is npm.cmd
    subprocess.run([npm, "ci", "--ignore-scripts", "--silent"], cwd=folder, check=True)
    return sorted(folder.glob("node_modules/@fontsource/*/files/*-latin-400-normal.woff"))


def is_handwriting(path: Path) -> bool:
    category = json.loads((path.parents[1] / "metadata.json").read_bytes())["category"]
    return category not in {"serif", "sans-serif", "monospace"}


def thinned(path: Path) -> Font:
    face = ImageFont.truetype(path, _SIZE)
    traced = dict(_traced(face))
    small = [np.concatenate(traced[letter]).imag for letter in "aceonmuvx"]
    baseline, top = (np.median([edge(y) for y in small]) for edge in (np.max, np.min))
    ascender, capital, digit = (
        np.median([baseline - np.concatenate(traced[letter]).imag.min() for letter in letters])
        for letters in ("bdhkl", "BDEHLNRT", "02568")
    )
    slant = _slant([stroke for letter in "bdhklnpt" for stroke in traced[letter]])
    height, glyphs, overhangs = baseline - top, {}, []
    for character, strokes in traced.items():
        unit = height if character.islower() else (capital if character.isupper() else digit) / 2
        rise = height / max(ascender - height, 0.4 * height) if character.islower() else 1
        upright = [_upright((z - 1j * baseline) / unit, slant, rise**0.7) for z in strokes]
        glyphs[character] = glyph = _glyph(character, upright)
        if character in "acehilmnu":
            overhangs.append(np.ptp(glyph.points.real) - face.getlength(character) / unit)
    is_joined = bool(np.median(overhangs) > -0.03)
    if is_joined:
        for letter in string.ascii_lowercase:
            glyphs[letter] = glyphs[letter]._replace(left=0, right=face.getlength(letter) / height)
    return Font(path.parents[1].name, glyphs, is_joined)


def _traced(face: ImageFont.FreeTypeFont) -> Iterator[tuple[str, list[Points]]]:
    missing = bytes(face.getmask("\uffff"))
    for character in string.digits + string.ascii_letters + string.punctuation + "ßæœÆŒ€£°«»¿¡":
        picture = Image.new("L", (4 * _SIZE, 3 * _SIZE))
        place = _ORIGIN.real, _ORIGIN.imag
        ImageDraw.Draw(picture).text(place, character, 255, face, anchor="ls")
        if (box := picture.getbbox()) and bytes(face.getmask(character)) != missing:
            lines = centre_lines(np.array(picture.crop(box)) > 90)
            if lines:
                yield character, [z + complex(*box[:2]) - _ORIGIN for z in lines]


def _slant(strokes: list[Points]) -> float:
    steps = np.concatenate([np.diff(stroke) for stroke in strokes])
    steep = steps[np.abs(steps.imag) > 0.7 * np.abs(steps.real)]
    return float(np.median(steep.real / steep.imag))


def _upright(z: Points, slant: float, rise: float) -> Points:
    """Unslanted, and with ascenders and descenders brought nearer to our own."""
    beyond = np.minimum(z.imag + 1, 0) + np.maximum(z.imag, 0)
    return z.real - slant * z.imag + 1j * (z.imag + (rise - 1) * beyond)


def _glyph(character: str, strokes: list[Points]) -> Glyph:
    """A thinned glyph has no first or last stroke, and a scrap between junctions is no dot."""
    glyph = Glyph.of(character, strokes)
    ends = [end for stroke in strokes for end in {stroke[0], stroke[-1]}]
    is_dot = glyph.is_dot & np.array([ends.count(z[0]) == ends.count(z[-1]) == 1 for z in strokes])
    chains = _chained([z for z, dot in zip(strokes, is_dot, strict=True) if not dot])
    dots = [z.mean(keepdims=True) for z, dot in zip(strokes, is_dot, strict=True) if dot]
    return Glyph.of(character, chains + dots)._replace(joints=None)


def _chained(strokes: list[Points]) -> list[Points]:
    """Joins strokes that share an end. A short scrap is retraced, so that none is left alone."""
    chains: list[Points] = []
    for stroke in sorted(strokes, key=len, reverse=True):
        for index, chain in enumerate(chains):
            if joined := _attached(chain, stroke) or _attached(chain, stroke[::-1]):
                chains[index] = np.concatenate(joined)
                break
        else:
            chains.append(stroke)
    return chains


def _attached(chain: Points, stroke: Points) -> list[Points]:
    if chain[-1] == stroke[0]:
        return [chain, stroke[1:]]
    if chain[0] == stroke[-1]:
        return [stroke, chain[1:]]
    if np.abs(np.diff(stroke)).sum() < 0.4 and len(at := np.flatnonzero(chain == stroke[0])):
        return [chain[: at[0]], stroke[:-1], stroke[::-1], chain[at[0] + 1 :]]
    return []

"""Patches of sheets, at any size and angle, as the batches that PyTorch trains on."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image
from torch import Tensor, nn

from hwr.arrays import Array
from hwr.layout.maps import CELL, SIZE, as_input
from hwr.pictures.filters import closed, dilated
from hwr.pretrain.layout.sheets import SIZE_STEPS, UNKNOWN, USUAL_SIZE, Sheet

SHARES = {"made-up": 0.44, "sparse": 0.1, "slips": 0.08}
SHARES |= {"hdbpmn": 0.18, "poilus": 0.13, "peraire": 0.03, "stanford": 0.04}
_PARTLY_LABELLED = "poilus", "stanford"  # what lies away from their lines may be writing too
_MISSES = torch.tensor([1.5, 1])  # a line that is missed is lost, but the reader drops a false one
_LONE, _RARE = 1.5, 3  # half the longest lone core, in small letters; and what it counts besides
_PIXELS = 8 * 224 * 160  # of a batch
# Widths and heights, and their shares. In a small picture, an edge is in sight from everywhere.
_SHAPES = {(224, 160): 0.82, (64, 128): 0.07, (128, 64): 0.07, (64, 64): 0.04}
_SIZES = 2.8, 32  # of a small letter, when the first guess at a picture's scale is far off


class Batch(NamedTuple):
    inputs: Tensor
    truths: Tensor  # for each cell: the five outputs, and how much the first two count

    def loss(self, module: Callable[[Tensor], Tensor]) -> Tensor:
        outputs, truths = module(self.inputs).float(), self.truths
        cores, writing = nn.functional.binary_cross_entropy_with_logits(
            outputs[..., :2], truths[..., :2], reduction="none", pos_weight=_MISSES
        ).unbind(-1)
        shapes = (outputs[..., 2:] - truths[..., 2:5]).abs().sum(-1) * truths[..., 0]
        return (4 * cores * truths[..., 5] + 8 * writing * truths[..., 6] + 2 * shapes).mean()


def batch_of(sheets: Mapping[str, Sequence[Sheet]], rng: Generator) -> Batch:
    width, height = shape = list(_SHAPES)[rng.choice(len(_SHAPES), p=list(_SHAPES.values()))]
    names = rng.choice(list(SHARES), _PIXELS // (width * height), p=list(SHARES.values()))
    patches = [_patch(sheets[n][int(rng.integers(len(sheets[n])))], n, shape, rng) for n in names]
    return Batch(*(torch.from_numpy(np.array(each)) for each in zip(*patches, strict=True)))


def _patch(sheet: Sheet, name: str, shape: tuple[int, int], rng: Generator) -> tuple[Array, Array]:
    size = (
        SIZE * rng.lognormal(0, 0.22)
        if rng.random() < 0.75
        else np.exp(rng.uniform(*np.log(_SIZES)))
    )
    angle = rng.normal(0, rng.choice([0.015, 0.04, 0.2], p=[0.5, 0.35, 0.15]))
    angle += (
        np.pi / 2 * rng.choice([0, 1, 2, 3, rng.uniform(0, 4)], p=[0.8, 0.05, 0.06, 0.05, 0.04])
    )
    # A step across or down the patch, on the sheet.
    down = 1j * np.exp(1j * angle) * USUAL_SIZE / size
    across = -1j * down * rng.lognormal(-0.1, 0.22)
    x, y = rng.uniform(0.2, 0.8, 2) * shape
    corner = _place(sheet, 500 if name == "sparse" else 6, rng) - across * x - down * y

    def view(image: Image.Image, fine: int, resampling: Image.Resampling) -> Image.Image:
        a, b = across / fine, down / fine
        matrix = np.array([a.real, b.real, corner.real, a.imag, b.imag, corner.imag])
        matrix *= image.width / sheet.darkness.width
        pixels = shape[0] * fine, shape[1] * fine
        return image.transform(pixels, Image.Transform.AFFINE, matrix.tolist(), resampling)

    darkness = np.asarray(view(sheet.darkness, 3, Image.Resampling.NEAREST).reduce(3))
    bleach = rng.choice([0, 0, 2, 5])  # a scanner's or a tablet's paper has no darkness at all
    darkness = (darkness * np.float32(rng.lognormal(0, 0.3)) - bleach).clip(0, 255).astype(np.uint8)
    core, writing, sizes, courses = map(
        np.asarray, view(sheet.truth, 1, Image.Resampling.NEAREST).split()
    )
    inputs, is_core = as_input(darkness), core > 0
    # Only ink can be writing or not, and the darker it is, the more that matters.
    is_known = dilated(writing > 0, round(size)) | (name not in _PARTLY_LABELLED)
    counts = is_known * (writing != UNKNOWN) * (darkness / np.float32(64)).clip(0, 1)
    turn = courses * np.float32(2 * np.pi / 256) - np.float32(2 * angle)
    log_size = sizes / np.float32(SIZE_STEPS) + np.float32(np.log(size / USUAL_SIZE / SIZE))
    cores, weights = _by_cell(is_core.astype(np.float32)), _by_cell(counts)
    shapes = (
        _by_cell(a * is_core) / (cores + 1e-6) for a in (log_size, np.cos(turn), np.sin(turn))
    )
    written = _by_cell(counts * (writing > UNKNOWN)) / (weights + 1e-6)
    known = _by_cell(is_known.astype(np.float32))
    # A lone character has few cells, and so have crossed-out words. They would be neglected.
    reach = round(_LONE * size / CELL)
    is_long = (closed(cores == 0, reach, (0,)) & closed(cores == 0, reach, (1,))) == 0
    lone = (cores > 0) & ~dilated(is_long, reach)
    struck = dilated(cores > 0, 1) * (1 - written)
    known, weights = known * (1 + _RARE * lone), weights * (1 + _RARE * np.fmax(lone, struck))
    return inputs, np.stack([cores, written, *shapes, known, weights], -1, dtype=np.float32)


def _place(sheet: Sheet, tries: int, rng: Generator) -> complex:
    """Anywhere, but more often where there is writing."""
    places = rng.random((rng.choice([1, tries], p=[0.25, 0.75]), 2)) * sheet.truth.size
    for x, y in places.astype(int).tolist():
        if sheet.truth.getpixel((x, y)) != (0, 0, 0, 0):
            break
    return 2 * complex(x, y)


def _by_cell(values: Array) -> Array:
    return np.asarray(Image.fromarray(values).reduce(CELL))

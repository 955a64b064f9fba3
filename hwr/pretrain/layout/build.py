"""From the public sets of pages, and from made-up ones, to layout.npz."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch

from hwr.models.weights import shipped, write_weights
from hwr.pretrain.layout.batches import SHARES, batch_of
from hwr.pretrain.layout.module import DESCRIPTION, LayoutModule
from hwr.pretrain.layout.pages import MadeUpPage
from hwr.pretrain.layout.phrases import Stock, stock_of
from hwr.pretrain.layout.sheets import Sheet, real_sheet
from hwr.pretrain.network import arrays_of, quantised, start_from
from hwr.pretrain.outlines import kept, labelled_pages
from hwr.pretrain.sets import load_sets
from hwr.pretrain.text.build import real_lines, writers
from hwr.pretrain.training import Report, Schedule, train

_MADE_UP = {  # and how many pages of each kind
    "made-up": (MadeUpPage.full, 2400),
    "sparse": (MadeUpPage.sparse, 1200),
    "slips": (MadeUpPage.slip, 900),
}
_VALIDATION_BATCHES = 12


def build(sets: Path, output: Path, work: Path, steps: int, *, afresh: bool) -> Iterator[Report]:
    """Keeps the pages and a checkpoint in `work`, and resumes from there."""
    sheets = {n: kept(work / f"{n}.sheets", partial(_sheets, sets, work, n)) for n in SHARES}
    training = {name: each[1:] for name, each in sheets.items()}
    firsts = {name: each[:1] for name, each in sheets.items()}
    held_out = [batch_of(firsts, np.random.default_rng([1, n])) for n in range(_VALIDATION_BATCHES)]
    torch.manual_seed(0)
    module = LayoutModule()
    if not afresh:
        start_from(module, shipped("layout").arrays(), held_out[0].inputs)
    seed = 0 if afresh else int(shipped("layout").digest, 16)
    yield from train(
        module,
        lambda step: batch_of(training, np.random.default_rng([0, step, seed])).loss(module),
        lambda: sum(float(batch.loss(module)) for batch in held_out) / len(held_out),
        Schedule(steps, learning_rate=0.005 if afresh else 0.003, weight_decay=0.05, cool_down=0.8),
        work / "layout.checkpoint",
    )
    output.mkdir(parents=True, exist_ok=True)
    write_weights(output / "layout.npz", DESCRIPTION, quantised(arrays_of(module)))


def _sheets(sets: Path, work: Path, name: str) -> list[Sheet]:
    if name not in _MADE_UP:
        return list(filter(None, (real_sheet(*page) for page in labelled_pages(sets, name))))
    stock = kept(work / "phrases", lambda: _stock(sets, work))
    doodles = [sample.ink for sample in load_sets(sets, ("quickdraw",))["quickdraw"]]
    rng, (fill, count) = np.random.default_rng(0), _MADE_UP[name]
    return [fill(MadeUpPage(stock, doodles, rng)) for _ in range(count)]


def _stock(sets: Path, work: Path) -> Stock:
    digits = [
        s.ink for each in load_sets(sets, ("pendigits", "uji2-digits")).values() for s in each
    ]
    return stock_of(
        *writers(sets, work), real_lines(sets, work, "dhsd"), digits, np.random.default_rng(0)
    )

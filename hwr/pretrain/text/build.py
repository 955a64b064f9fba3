"""From the public sets, the fonts and the word list to text.npz and english.npz."""

import gc
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from hwr.ink.strip import LEAST_COLUMNS, PLANES, ROWS
from hwr.models.text.sentences import Sentences
from hwr.models.weights import write_weights
from hwr.pretrain.network import arrays_of, module_of, quantised
from hwr.pretrain.sets import load_sets
from hwr.pretrain.text import fonts, words
from hwr.pretrain.text.batches import Batch
from hwr.pretrain.text.layers import LAYERS
from hwr.pretrain.text.lines import Scribe
from hwr.pretrain.training import Report, Schedule, train

_SETS = ("chars74k", "detexify", "omniglot-small", "pendigits", "quickdraw", "uji1", "uji2-digits")
# From this share of the run on, single characters count this much beside the lines' 1.
_LONE_FROM, _LONE_WEIGHT = 0.55, 0.3
_ROUND = 100  # steps; making lines is slow, so each round's are used again, shifted, in the next
_VALIDATION_BATCHES = 4


def build(sets: Path, output: Path, work: Path, steps: int) -> Iterator[Report]:
    """Keeps the fonts and a checkpoint in `work`, and resumes from there."""
    frequencies = words.frequencies()
    scribe = Scribe(
        load_sets(sets, _SETS),
        [fonts.thinned(path) for path in fonts.installed(work / "fonts")],
        Sentences(list(frequencies), list(frequencies.values())),
    )
    gc.freeze()  # or the collector walks through all the glyphs again and again
    torch.manual_seed(0)
    module = module_of(LAYERS, (ROWS, LEAST_COLUMNS, len(PLANES)))

    @lru_cache(2 * _ROUND)
    def batch(number: int, is_lone: bool) -> Batch:
        make = Batch.of_characters if is_lone else Batch.of_lines
        return make(scribe, np.random.default_rng([0, number, is_lone]))

    def loss_of(step: int, is_lone: bool) -> Tensor:
        round_, place = divmod(step, _ROUND)
        made = batch(round_ // 2 * _ROUND + place, is_lone)
        return (made.shifted(np.random.default_rng([1, step])) if round_ % 2 else made).loss(module)

    def loss_at(step: int) -> Tensor:
        if step < _LONE_FROM * steps:
            return loss_of(step, False)
        # Batches of single characters are mostly margin, and would upset batch normalisation.
        module.eval()
        return loss_of(step, False) + _LONE_WEIGHT * loss_of(step, True)

    rng = np.random.default_rng(2)
    held_out = [Batch.of_lines(scribe, rng) for _ in range(_VALIDATION_BATCHES)]

    def validation_loss() -> float:
        return sum(float(batch.loss(module)) for batch in held_out) / len(held_out)

    schedule = Schedule(steps, learning_rate=0.0025, weight_decay=0.05, cool_down=0.8)
    yield from train(module, loss_at, validation_loss, schedule, work / "text.checkpoint")

    output.mkdir(parents=True, exist_ok=True)
    write_weights(output / "text.npz", {"layers": LAYERS}, quantised(arrays_of(module)))
    write_weights(output / "english.npz", {}, words.packed(frequencies))

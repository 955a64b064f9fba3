"""Made-up lines as the batches that PyTorch trains on."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from hwr.ink.strip import LEAST_COLUMNS, PLANES, ROWS, strip
from hwr.models.text.alphabet import OUTPUTS
from hwr.pretrain.text.layers import COLUMNS_PER_FRAME
from hwr.pretrain.text.lines import Scribe

_CODES = {character: code for code, character in enumerate(OUTPUTS)}
_BANDS, _COLUMNS = 10, 576  # a batch of lines is so many bands, each with several side by side
_GAP = 32  # between them, so that one says little about the next
_COLUMNS_PER_CHARACTER = 12
_LONGEST = 34  # characters
_LONE_SHARE = 0.15  # of the lines, which are one character
_SHORT_SHARE = 0.1  # of the rest, which are one word or number
_LONE_CHARACTERS = 48  # in a batch of their own


class _Place(NamedTuple):
    band: int
    start: int  # in frames
    frames: int


class Batch(NamedTuple):
    planes: Tensor  # (bands, rows, columns, planes)
    places: Sequence[_Place]
    texts: Sequence[str]

    @classmethod
    def of_lines(cls, scribe: Scribe, rng: Generator) -> Self:
        planes = np.zeros((_BANDS, ROWS, _COLUMNS, len(PLANES)), np.float32)
        places, texts = [], []
        for band in range(_BANDS):
            column, misfits = 0, 0
            while (room := _COLUMNS - column) > LEAST_COLUMNS and misfits < 3:
                longest = min((room >> misfits) // _COLUMNS_PER_CHARACTER - 4, _LONGEST)
                is_lone = longest < 2 or rng.random() < _LONE_SHARE
                length = 1 if is_lone else int(rng.integers(2, longest + 1, 3).max())
                if not is_lone and rng.random() < _SHORT_SHARE:
                    length = 2
                text, ink = scribe.line(length, rng)
                line = strip(ink).planes
                if (width := line.shape[1]) > room:
                    misfits += 1
                    continue
                planes[band, :, column : column + width] = line
                places.append(_Place(band, column // COLUMNS_PER_FRAME, width // COLUMNS_PER_FRAME))
                texts.append(text)
                column += width + _GAP + int(rng.integers(16))
        return cls(torch.from_numpy(planes).bfloat16(), places, texts)

    @classmethod
    def of_characters(cls, scribe: Scribe, rng: Generator) -> Self:
        """Each alone in its strip, as `predict` will show it."""
        planes, texts = [], list[str]()
        while len(texts) < _LONE_CHARACTERS:
            text, ink = scribe.line(1, rng)
            if (character := strip(ink).planes).shape[1] == LEAST_COLUMNS:
                planes.append(character)
                texts.append(text)
        places = [_Place(band, 0, LEAST_COLUMNS // COLUMNS_PER_FRAME) for band in range(len(texts))]
        return cls(torch.from_numpy(np.array(planes)).bfloat16(), places, texts)

    def shifted(self, rng: Generator) -> Self:
        """Moved by less than a frame, which the strided layers see as new ink."""
        shifts = int(rng.choice([-1, 1])), int(rng.choice([-1, 1, 2]))
        return self._replace(planes=self.planes.roll(shifts, (1, 2)))

    def loss(self, module: nn.Module) -> Tensor:
        """The CTC loss for each character."""
        scores = module(self.planes.float()).float().log_softmax(-1)
        bands, starts, frames = torch.tensor(self.places).T
        times = (starts + torch.arange(int(frames.max()))[:, None]).clamp(max=scores.shape[1] - 1)
        targets = torch.tensor([_CODES[character] for text in self.texts for character in text])
        lengths = torch.tensor([len(text) for text in self.texts])
        loss = nn.functional.ctc_loss(
            scores[bands, times], targets, frames, lengths, reduction="sum", zero_infinity=True
        )
        return loss / len(targets)

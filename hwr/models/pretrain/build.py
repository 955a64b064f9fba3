"""The whole recipe, from real drawings to the files that ship."""

import string
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from hwr.errors import InputError
from hwr.ink.examples import Example
from hwr.ink.strokes import Ink
from hwr.models.default.encoder import Encoder
from hwr.models.pretrain import lessons
from hwr.models.pretrain.contrast import train_encoder
from hwr.models.pretrain.lessons import FAMILY, Lesson
from hwr.models.pretrain.starters import starter

SETS = {"digits": string.digits, "letters": string.ascii_lowercase}

# Omniglot numbers its Latin letters, and some capitals differ from small letters only in size.
_SAME = {f"Latin/character{n:02}": letter for n, letter in enumerate(string.ascii_lowercase, 1)}
_SAME |= {letter.upper(): letter for letter in "cosuvwxz"}


def build(
    examples: Sequence[Example], folder: Path, report: Callable[[float], None], effort: float = 1
) -> None:
    """Writes encoder.npz, digits.npz and letters.npz. Reports the share that is done."""
    real: dict[str, list[Ink]] = {}
    for example in examples:
        real.setdefault(_SAME.get(example.label, example.label), []).append(example.ink)
    if missing := [label for label in "".join(SETS.values()) if label not in real]:
        raise InputError(f"Every digit and small letter needs a drawing; {missing[0]!r} has none.")
    characters = [real[label] for label in sorted(real)]
    rng = np.random.default_rng(0)

    def scaled(count: int) -> int:
        return max(round(count * effort), 1)

    def hands(name: str, count: int) -> dict[str, list[Ink]]:
        count = max(scaled(count), 2 * lessons.ALIKE)
        return {label: lessons.many_hands(label, real[label], count, rng) for label in SETS[name]}

    course = []
    for made, together, batch in (
        (lessons.turned(characters, max(scaled(40), lessons.ALIKE), rng), 1, 128),
        (lessons.warped(characters, scaled(5000), rng), FAMILY, 96),
        (lessons.paired(characters, scaled(2000), rng), FAMILY, 32),
        (lessons.invented(scaled(4000), rng), FAMILY, 96),
        (hands("letters", 1200).values(), 1, 64),
        (hands("digits", 2000).values(), 1, 32),
    ):
        course.append((Lesson.of(made, together), batch))
        report(0.1 * len(course))

    weights = train_encoder(course, scaled(8000), rng, lambda share: report(0.6 + 0.4 * share))
    files = {"encoder": weights}
    files |= {name: starter(Encoder(weights), hands(name, 1500), rng) for name in SETS}
    folder.mkdir(parents=True, exist_ok=True)
    for name, arrays in files.items():
        np.savez(folder / f"{name}.npz", allow_pickle=False, **arrays)

"""Checks what was read as a number against its ink, for there one mark changes everything."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hwr.ink.strip import Strip
from hwr.models.text.alphabet import UNREADABLE
from hwr.models.text.drafts import Character, Draft, nearest

# In cells.
SPECK = 3.5  # a stroke no larger may be a decimal point
SPECK_REACH = 14
TALL = 10
ALIKE = 0.2  # the share by which two equal digits' boxes may differ, or overlap
WIDER = 1.1  # than every gap between the other digits, which a space in a number must be
MENDED = 0.5  # the most confidence in a number that the network read otherwise


def mark_specks(drafts: Sequence[Draft], strip: Strip) -> None:
    """A speck that lies low before a digit may be a decimal point, so it is never passed over."""
    is_speck = np.abs(strip.highs - strip.lows) < SPECK
    lefts, rights = strip.lows.real[~is_speck], strip.highs.real[~is_speck]
    specks = strip.middles.real[is_speck & (strip.middles.imag > 0) & bool(drafts)]
    for speck, owner in zip(specks, nearest(drafts, specks), strict=True):
        near = [c for c in drafts[owner].characters if abs(c.column - speck) < SPECK_REACH]
        is_in_number = near and near[-1].column > speck and all(c.text.isdecimal() for c in near)
        if is_in_number and not ((lefts < speck) & (speck < rights)).any():
            drafts[owner].insert(Character(speck, UNREADABLE), ".")


def restore_doubles(drafts: Sequence[Draft], strip: Strip) -> None:
    """Equal digits that stand close may leave no frame for a blank, and so come out as one."""
    characters = [(draft, character) for draft in drafts for character in draft.characters]
    columns = np.array([character.column for _, character in characters])
    sizes = strip.highs - strip.lows
    tall = [i for i in strip.lows.real.argsort(kind="stable").tolist() if sizes[i].imag > TALL]
    for a, b in pairwise(tall if characters else []):
        are_alike = abs(sizes[a] - sizes[b]) < ALIKE * abs(sizes[a])
        if are_alike and strip.highs[a].real - strip.lows[b].real < ALIKE * sizes[a].real:
            middles = strip.middles.real[[a, b]]
            first, second = np.abs(columns - middles[:, None]).argmin(axis=1)
            draft, digit = characters[first]
            if first == second and digit.text.isdecimal() and not any(map(str.isalpha, draft.text)):
                draft.insert(digit)


def unquoted(drafts: list[Draft], strip: Strip) -> list[Draft]:
    """With nothing to show their size, two strokes look like a quotation mark, but mean 11."""
    if len(strip.lows) != 2 or not any('"' in draft.text for draft in drafts):
        return drafts
    return [Draft([Character(x, "1") for x in sorted(strip.middles.real)], MENDED, ['"'])]


def rejoined(drafts: Sequence[Draft], strip: Strip) -> list[Draft]:
    """Evenly spaced digits are one number, although the network may see a space after a 7."""
    kept = list(drafts[:1])
    for draft in drafts[1:]:
        before = kept[-1]
        across = _gaps([before.characters[-1], draft.characters[0]], strip)
        within = _gaps(before.characters, strip) + _gaps(draft.characters, strip)
        if across and len(within) > 1 and across[0] < WIDER * max(within):
            apart = f"{before.text} {draft.text}"
            confidence = min(before.confidence, draft.confidence, MENDED)
            kept[-1] = Draft(before.characters + draft.characters, confidence, [apart])
        else:
            kept.append(draft)
    return kept


def _gaps(characters: Sequence[Character], strip: Strip) -> list[float]:
    """The room between the ink of each two neighbouring digits."""
    gaps = []
    for first, second in pairwise(characters):
        is_left = strip.middles.real < (first.column + second.column) / 2
        if (first.text + second.text).isdecimal() and 0 < is_left.sum() < len(is_left):
            gaps.append(strip.lows.real[~is_left].min() - strip.highs.real[is_left].max())
    return gaps

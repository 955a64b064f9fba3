"""Estimates an n-gram model by interpolated absolute discounting, and prunes it to a given size."""

from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Flags, Indices

ORDER = 10
_DISCOUNT = 0.9  # taken from each count, and given to the shorter context
_CAUTION = 2.0  # and so much more for each context


class Trie(NamedTuple):
    """One value for each n-gram: the root, then level by level, each in order of its symbols."""

    symbols: Indices  # its last
    children: Indices
    probabilities: Array  # of its last symbol after the others
    backoffs: Array  # the factor for a symbol that is none of its children


class _Level(NamedTuple):
    """The n-grams of one length. Parents and suffixes are numbered within the level before."""

    symbols: Indices
    parents: Indices
    suffixes: Indices
    probabilities: Array
    gains: Array  # the log likelihood that the text would lose without it


def pruned_trie(text: Indices, weights: Array, room: Indices, alphabet: int, entries: int) -> Trie:
    """`room` is the longest n-gram that may begin at each place, and `weights` what it counts."""
    levels = _estimated(text, weights, room, alphabet)
    kept = _most_useful(levels, entries)
    children, backoffs, shorter, was_kept = [], [], np.array([1 / alphabet]), np.array([True])
    for level, is_kept in zip(levels, kept, strict=True):
        parents, own = level.parents[is_kept], level.probabilities[is_kept]
        left, left_below = (
            np.maximum(1 - np.bincount(parents, shares, len(was_kept)), 1e-6)[was_kept]
            for shares in (own, shorter[level.suffixes[is_kept]])
        )
        children.append(np.bincount(parents, minlength=len(was_kept))[was_kept])
        backoffs.append(left / left_below)
        shorter, was_kept = level.probabilities, is_kept
    pairs = list(zip(levels, kept, strict=True))
    return Trie(
        np.concatenate([[0], *(level.symbols[is_kept] for level, is_kept in pairs)]),
        np.concatenate([*children, np.zeros(was_kept.sum(), int)]),
        np.concatenate([[1], *(level.probabilities[is_kept] for level, is_kept in pairs)]),
        np.concatenate([*backoffs, np.ones(was_kept.sum())]),
    )


def _estimated(text: Indices, weights: Array, room: Indices, alphabet: int) -> list[_Level]:
    counts = np.bincount(text, weights, alphabet) + 1
    root = np.zeros(alphabet, np.intp)
    levels = [_Level(np.arange(alphabet), root, root, counts / counts.sum(), root + np.inf)]
    numbers = text.astype(np.int32)  # of the n-gram that begins at each place
    places = np.arange(len(text), dtype=np.int32)
    for length in range(2, ORDER + 1):
        places = places[room[places] >= length]
        keys = numbers[places].astype(np.int64) * alphabet + text[places + length - 1]
        found, members = np.unique(keys, return_inverse=True)
        parents, symbols = np.divmod(found, alphabet)
        suffixes = np.empty(len(found), np.intp)
        suffixes[members] = numbers[places + 1]
        counts = np.bincount(members, weights[places])

        kept = counts - _DISCOUNT * np.minimum(counts, 1)
        totals = np.bincount(parents, counts) + _CAUTION
        spare = 1 - np.bincount(parents, kept) / totals
        shorter = levels[-1].probabilities[suffixes]
        probabilities = np.minimum(kept / totals[parents] + spare[parents] * shorter, 1 - 1e-9)
        # The relative entropy of this symbol against all the others, if it had to back off.
        p, q = probabilities, shorter
        gains = totals[parents] * (p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q)))
        levels.append(_Level(symbols, parents, suffixes, probabilities, gains * (p > q)))
        numbers[places] = members
    return levels


def _most_useful(levels: list[_Level], entries: int) -> list[Flags]:
    """An n-gram is worth as much as any longer one that begins or ends with it, and needs it."""
    for level, shorter in zip(levels[:0:-1], levels[-2::-1], strict=True):
        np.maximum.at(shorter.gains, level.parents, level.gains)
        np.maximum.at(shorter.gains, level.suffixes, level.gains)
    gains = np.sort(np.concatenate([level.gains for level in levels]))
    return [level.gains > gains[-min(entries, len(gains))] for level in levels]

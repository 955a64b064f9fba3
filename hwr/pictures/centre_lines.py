"""From a filled shape to the lines that a pen would draw down its middle."""

from collections import defaultdict
from itertools import combinations
from typing import TypeAlias

import numpy as np

from hwr.arrays import Flags, Points
from hwr.pictures.thinning import skeleton

# Lengths are in widths of the pen.
_SPUR = 0.9  # a shorter branch is only a bump in the outline
_CROSSING = 1.0  # thinning turns an X into two junctions, up to so far apart
_BENT = 0.6  # so far from a junction, a line is pulled aside by the others
_DOT = 1.0
_SMOOTHING = 0.7
_SPACING = 0.8  # of the points that are kept
_STRAIGHT_ON = 0.35  # the least cosine of the turn by which a line goes through a junction

Run: TypeAlias = list[complex]
End: TypeAlias = tuple[int, int]  # the number of a run, and 0 for its start or -1 for its finish


def centre_lines(mask: Flags, width: float | None = None) -> list[Points]:
    """Strokes of x + iy, in pixels, in no order. A blob becomes a stroke of one point."""
    pixels, numbers = skeleton(mask)
    width = width or np.count_nonzero(mask) / max(len(pixels), 1)
    places = pixels.tolist()
    runs = _without_spurs([[places[number] for number in run] for run in numbers], width)
    runs, junctions = _crossings_merged(runs, width)
    onward: dict[End, End] = {}
    for ends in junctions:
        onward |= _paired(ends, runs, width)
    # A scrap of line between junctions is no dot.
    joints = {runs[number][side] for ends in junctions if len(ends) > 2 for number, side in ends}
    return [
        _smoothed(np.array(line), width)
        for line in _followed(runs, onward)
        if len(line) > _DOT * width + 1 or joints.isdisjoint((line[0], line[-1]))
    ]


def _meetings(runs: list[Run]) -> dict[complex, list[End]]:
    meetings = defaultdict(list)
    for number, run in enumerate(runs):
        for side in (0, -1):
            meetings[run[side]].append((number, side))
    return meetings


def _without_spurs(runs: list[Run], width: float) -> list[Run]:
    """The shortest go first, and two runs always stay at a junction, so that a blob leaves some."""
    degrees = {place: len(ends) for place, ends in _meetings(runs).items()}
    kept = []
    for run in sorted(runs, key=len):
        tip, root = sorted((run[0], run[-1]), key=degrees.__getitem__)
        if len(run) <= _SPUR * width + 1 and degrees[tip] == 1 and degrees[root] > 2:
            degrees[root] -= 1
        else:
            kept.append(run)
    return kept


def _crossings_merged(runs: list[Run], width: float) -> tuple[list[Run], list[list[End]]]:
    """The runs, less the bridges inside crossings; and the ends that meet at each junction."""
    meetings = _meetings(runs)
    bridges = set()
    merged: dict[complex, complex] = {}
    for number, run in sorted(enumerate(runs), key=lambda pair: len(pair[1])):
        first, last = run[0], run[-1]
        is_bridge = first != last and len(meetings[first]) > 2 and len(meetings[last]) > 2
        if is_bridge and len(run) <= _CROSSING * width + 1 and not merged.keys() & {first, last}:
            bridges.add(number)
            merged[first] = merged[last] = (first + last) / 2
    kept = [run for number, run in enumerate(runs) if number not in bridges]
    for run in kept:
        run[0], run[-1] = merged.get(run[0], run[0]), merged.get(run[-1], run[-1])
    lines = _meetings(kept).values()
    return kept, [ends for ends in lines if len(ends) > 1 and len(kept[ends[0][0]]) > 1]


def _paired(ends: list[End], runs: list[Run], width: float) -> dict[End, End]:
    """Which run goes on into which: the straightest pairs first."""
    headings = {}
    for number, side in ends:
        run = runs[number][::-1] if side else runs[number]
        far = min(round(3 * width), len(run) - 1, len(run) // 2 if run[0] == run[-1] else len(run))
        heading = run[far] - run[min(round(_BENT * width), far // 3)]
        headings[number, side] = heading / (abs(heading) or 1)

    def cosine(pair: tuple[End, End]) -> float:
        return -(headings[pair[0]] * headings[pair[1]].conjugate()).real

    onward: dict[End, End] = {}
    for one, other in sorted(combinations(ends, 2), key=cosine, reverse=True):
        if not onward.keys() & {one, other} and (
            len(ends) == 2 or cosine((one, other)) > _STRAIGHT_ON
        ):
            onward[one], onward[other] = other, one
    return onward


def _followed(runs: list[Run], onward: dict[End, End]) -> list[Run]:
    """The runs joined up: from every loose end, then round every ring."""
    ends = [(number, side) for number in range(len(runs)) for side in (0, -1)]
    lines, used = [], set()
    for start in sorted(ends, key=onward.__contains__):
        line: Run = []
        end: End | None = start
        while end and end[0] not in used:
            number, side = end
            used.add(number)
            run = runs[number][::-1] if side else runs[number]
            line += run[1:] if line else run
            end = onward.get((number, -1 - side))
        if line:
            lines.append(line)
    return lines


def _smoothed(line: Points, width: float) -> Points:
    """Without the pixels' staircase, and with no more points than its shape needs."""
    if len(line) <= _DOT * width + 1:
        return np.array([line.mean()])
    reach = min(max(round(_SMOOTHING * width), 2), len(line) - 1)
    smooth = _averaged(line, reach)
    smooth += _averaged(line - smooth, reach)  # Tukey's twicing, which gives corners back
    step = max(round(_SPACING * width), 2)
    return np.append(smooth[: max(len(line) - 1 - step // 2, 1) : step], smooth[-1])


def _averaged(line: Points, reach: int) -> Points:
    """Mirrored through its ends, so that they stay where they are."""
    before, after = 2 * line[0] - line[reach:0:-1], 2 * line[-1] - line[-2 : -reach - 2 : -1]
    kernel = reach + 1.0 - np.abs(np.arange(-reach, reach + 1))
    return np.convolve(np.concatenate([before, line, after]), kernel / kernel.sum(), "valid")

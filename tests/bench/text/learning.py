"""The tables of what teaching does."""

import random

import numpy as np

from hwr.measuring.text import edit_distance
from tests.bench.text.arranging import Written, inserted, over, side_by_side
from tests.bench.text.errors import error_rate
from tests.bench.text.tables import by, inks_of, text

ACCENTS = {
    "ě": ("e", [[0.1, -0.35], [0.5, 0], [0.9, -0.35]]),
    "ń": ("n", [[0.3, 0], [0.8, -0.35]]),
}
ACCENTED = "věc pět děti koń dzień tańce", "vec pet deti kon dzien tance"
SIGNS = {"check": "✓", "star": "★", "pigtail": "➰"}


def hands(load):
    """Each writer teaches from fifteen lines of prose, and is tested on up to 25 more."""
    prose = [
        line
        for name in ("unipen-lines", "unipen-joined")
        for line in load(name)
        if sum(map(str.islower, line.label)) > 12
    ]
    writers = [rows for rows in by("writer", prose).values() if len(rows) >= 30]
    lessons = {
        "Ten whole lines": lambda rows: [(row.label, row.ink) for row in rows[:10]],
        "The misread words of fifteen lines": lambda rows: misread(rows[:15]),
    }
    halves = {"Other writers": writers[::2], "Writers that it was tuned on": writers[1::2]}
    yield "Taught", "Tested on", "Errors before, %", "After", "Writers made worse"
    for lesson, taught in lessons.items():
        for half, some in halves.items():
            before, after = np.array([errors(taught(rows), rows[15:40]) for rows in some]).T
            length = sum(len(row.label) for rows in some for row in rows[15:40])
            worse = f"{np.sum(after > 1.05 * before + 1)} of {len(some)}"
            yield lesson, half, 100 * before.sum() / length, 100 * after.sum() / length, worse


def misread(lines):
    """The words that a user would correct, with their ink."""
    for line in lines:
        words, right = text().transcribe(line.ink).words, line.label.split()
        for word, said in zip(words, right, strict=True) if len(words) == len(right) else ():
            if 0 < edit_distance(word.text, said) <= max(2, len(said) // 2):
                yield said, [line.ink[i] for i in word.strokes]


def errors(taught, tested):
    """Before and after."""
    recognizer = text()
    for line in taught:
        recognizer.add_line(*line)
    return [
        sum(edit_distance(line.label, each.read(line.ink)) for line in tested)
        for each in (text(), recognizer)
    ]


def many_lines(load):
    recognizer, tested = text(), load("unipen-joined")[::10]
    yield "Errors, %", "Other hands, joined up"
    yield "Nothing taught", error_rate(tested, recognizer.read)
    for line in load("unipen-lines")[:1000]:
        recognizer.add_line(line.label, line.ink)
    yield "A thousand printed lines", error_rate(tested, recognizer.read)


def new_labels(load):
    """Three examples a label are taught. Others are set in lines, and are read there and alone."""
    yield "Read right, %", "In a line", "Alone", "Errors in the rest, before", "After"
    yield (
        "ě and ń",
        *np.mean(
            [accented(rows) for rows in list(by("writer", load("digilets")).values())[::16]], axis=0
        ),
    )
    hosts = [line for line in load("unipen-lines")[::5] if " " in line.label]
    gestures = list(by("writer", load("dollar1")).values())[::2][:5]
    yield (
        "A tick, a star and a loop",
        *np.mean([signs(rows, hosts[n::20]) for n, rows in enumerate(gestures)], axis=0),
    )


def accented(drawings):
    """A writer's own letters, with an accent drawn over them by this program."""
    rng, inks = random.Random(0), inks_of(drawings)
    for label, (letter, accent) in ACCENTS.items():
        inks[label] = [(*ink, over(ink, np.array(accent), rng)) for ink in inks[letter]]
    recognizer = text()
    with_, without = (
        [Written(words, side_by_side(words, inks, rng)) for _ in range(3)] for words in ACCENTED
    )
    before = error_rate(without, recognizer.read)
    for label in ACCENTS:
        for ink in inks[label][:3]:
            recognizer.add(label, ink)
    found = [
        min(recognizer.read(line.ink).count(c) / line.label.count(c), 1)
        for line in with_
        for c in ACCENTS
    ]
    alone = [recognizer.predict(ink).label == label for label in ACCENTS for ink in inks[label][3:]]
    return 100 * np.mean(found), 100 * np.mean(alone), before, error_rate(without, recognizer.read)


def signs(drawings, hosts):
    """A writer's gestures, each set as a word in the widest gap of somebody's real line."""
    inks = {sign: [d.ink for d in by("label", drawings)[name]][::2] for name, sign in SIGNS.items()}
    recognizer = text()
    before = error_rate(hosts, recognizer.read)
    for sign, own in inks.items():
        for ink in own[:3]:
            recognizer.add(sign, ink)
    tested = [(sign, ink) for sign, own in inks.items() for ink in own[3:]]
    found = [
        sign in recognizer.read(inserted(ink, hosts[n % len(hosts)].ink))
        for n, (sign, ink) in enumerate(tested)
    ]
    alone = [recognizer.predict(ink).label == sign for sign, ink in tested]
    return 100 * np.mean(found), 100 * np.mean(alone), before, error_rate(hosts, recognizer.read)

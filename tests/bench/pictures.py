"""Prints the tables of docs/pictures.md."""

import gzip
import json
import random
import re
import zipfile
from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from hwr import InputError, Recognizer, strokes_from_picture
from hwr.measuring.text import edit_distance
from tests import paper
from tests.bench.text.arranging import measures

REAL = {
    "scan.png": "This is a handwritten text recognition\npipeline that operates on scanned pages\n"
    "and applies the following operations:\nDetect words\nRead words",
    "page01.jpg": "Hello World\nThis is it.\nThe first test\npage.",
    "page09.jpg": "Text\nwritten\nby\nhand",
}
PAGES, ROWS = 8, 5
STROKE_HEIGHT, PITCH = 34, 100  # pixels, of which a pen is 3 wide
PAIRS_OF_HANDS, LABELS = 8, 20  # in each alphabet


def records(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def errors(right, read):
    return edit_distance(" ".join(right.split()), " ".join(read.split()))


def real(pen, pictures):
    yield "Picture", "Rows", "Rows found", "Errors, %", "Read as"
    reader = Recognizer.starter("text")
    for name, right in REAL.items():
        read = reader.read(strokes_from_picture(pictures / name))
        rows = (len(text.splitlines()) for text in (right, read))
        yield name, *rows, 100 * errors(right, read) / len(right), read.replace("\n", " / ")


def pages(lines):
    """Each in one hand: its text, strokes and size."""
    hands = defaultdict(list)
    for line in lines:
        ink = [np.array(stroke, float) for stroke in line["strokes"]]
        strokes = measures(ink)
        baseline = np.median(strokes.middles) + 0.35 * strokes.usual_height
        row = [(stroke - (0, baseline)) * STROKE_HEIGHT / strokes.usual_height for stroke in ink]
        width, height = np.ptp(np.concatenate(row), axis=0)
        if width < 1400 and height < PITCH:
            hands[line["writer"]].append((line["label"], row))
    hands = [rows[:ROWS] for _, rows in sorted(hands.items()) if len(rows) >= ROWS]
    for rows in hands[:: len(hands) // PAGES or 1][:PAGES]:
        texts, inks = zip(*rows, strict=True)
        yield "\n".join(texts), *paper.page_of(inks, PITCH)


def scenes(pen, pictures):
    written = list(pages(records(pen / "unipen-lines.jsonl.gz")))
    reader = Recognizer.starter("text")

    def row(name, strokes_of):
        readings = [(text, reader.read(strokes_of(*page))) for text, *page in written]
        wrong = sum(errors(*pair) for pair in readings) / sum(len(text) for text, _ in readings)
        return name, 100 * wrong, sum(len(read.splitlines()) == ROWS for _, read in readings)

    def pictured_in(scene):
        def strokes_of(strokes, size):
            try:
                return strokes_from_picture(paper.pictured(strokes, size, scene))
            except InputError:
                return []

        return strokes_of

    yield "Scene", "Errors, %", f"Pages of {len(written)} with the right number of rows"
    yield row("the pen's own strokes", lambda strokes, _: strokes)
    for name, scene in paper.SCENES.items():
        yield row(name, pictured_in(scene))


def symbols(pen, pictures):
    """Omniglot's task: 20 characters are taught by one hand, and read in another."""
    by_pen = {
        (each["label"], each["writer"][-2:]): each["strokes"]
        for each in records(pen / "omniglot-small.jsonl.gz")
    }
    with zipfile.ZipFile(pictures / "omniglot-small1.zip") as archive:
        found = (re.search(r"([^/]+/[^/]+)/\d+_(\d+)\.png$", name) for name in archive.namelist())
        files = {match.groups(): archive.read(match.string) for match in found if match}
    inks = {"pen": by_pen.__getitem__, "picture": lambda key: strokes_from_picture(files[key])}
    wrong, rng = defaultdict(list), random.Random(0)
    for alphabet in sorted({label.split("/")[0] for label, _ in files}) * PAIRS_OF_HANDS:
        labels = rng.sample(sorted({x for x, _ in files if x.startswith(alphabet)}), LABELS)
        hands = rng.sample(sorted({hand for _, hand in files}), 2)
        taught, tested = (
            {kind: [(x, ink((x, hand))) for x in labels] for kind, ink in inks.items()}
            for hand in hands
        )
        for teacher, examples in taught.items():
            recognizer = Recognizer()
            for example in examples:
                recognizer.add(*example)
            for kind, drawings in tested.items():
                answers = ((x, recognizer.predict(ink).scores[0][0]) for x, ink in drawings)
                wrong[teacher, kind] += [right != answer for right, answer in answers]
    yield "Taught by", "Tested by", f"Errors in {len(wrong['pen', 'pen'])}", "%"
    for kinds, flags in wrong.items():
        yield *kinds, sum(flags), 100 * sum(flags) / len(flags)


TABLES = {"real": real, "scenes": scenes, "symbols": symbols}
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("pen", type=FOLDER)
@click.argument("pictures", type=FOLDER)
@click.option("--table", "chosen", type=click.Choice(TABLES), multiple=True, help="Only this one.")
def main(pen, pictures, chosen):
    """Measure the tracer on the sets in the folders PEN and PICTURES: see docs/pictures.md."""
    for name in chosen or TABLES:
        for number, row in enumerate(TABLES[name](pen, pictures)):
            cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
            print("|", " | ".join(cells), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()

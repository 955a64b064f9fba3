"""Reads the sets of drawings, and prints the tables as Markdown."""

import string
from functools import cache, partial
from itertools import groupby, islice
from pathlib import Path

import click

from hwr.cli.terminal import note
from hwr.errors import InputError
from hwr.formats.files import read_drawings
from hwr.measuring.writers import WRITERS
from tests.bench.accuracy import signs, tables

TABLES = tables.TABLES | {"signs": signs.signs}
FITS = {"weighing": signs.weighing}
SUBSETS = {"a-z": set(string.ascii_lowercase), "0-9": set(string.digits)}


def kept_for_testing(drawings):
    """The test split if there is one, or else ten writers spread evenly over the set.

    Where each alphabet has its own writers, named "Alphabet/writer", it is four of each.
    """
    if tests := [drawing for drawing in drawings if drawing.split == "test"]:
        return tests
    writers = sorted({drawing.writer or "" for drawing in drawings})
    chosen = writers[:: max(len(writers) // WRITERS, 1)][:WRITERS]
    if all("/" in writer for writer in writers):
        alphabets = groupby(writers, key=lambda writer: writer.partition("/")[0])
        chosen = [writer for _, own in alphabets for writer in islice(own, 4)]
    return [drawing for drawing in drawings if (drawing.writer or "") in chosen]


def kept_for_fitting(drawings):
    tested = {drawing.writer for drawing in kept_for_testing(drawings)}
    return [drawing for drawing in drawings if drawing.writer not in tested]


def read_sets(paths, kept=kept_for_testing):
    """Each file is a set. Its digits and small letters are sets too, if it has more than those."""
    sets = {}
    for file in (f for path in paths for f in (sorted(path.glob("*")) or [path]) if f.is_file()):
        try:
            drawings = kept(read_drawings(file.read_bytes(), file.name))
        except InputError as error:
            note(f"Skipping {error}")
            continue
        name, labels = file.name.partition(".")[0], {drawing.label for drawing in drawings}
        for kind, subset in SUBSETS.items():
            if subset < labels:
                sets[f"{name} {kind}"] = [d for d in drawings if d.label in subset]
        sets[name] = drawings
    if not any(sets.values()):
        raise click.UsageError("None of these files holds labelled drawings.")
    return sets


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--table", "names", multiple=True, type=click.Choice(TABLES | FITS), help="Only this table."
)
def main(paths, names):
    """Measure accuracy on PATHS: files of drawings, or folders of them."""
    sets = cache(partial(read_sets, paths))
    for name in names or TABLES:
        table = (TABLES | FITS)[name]
        rows = table(sets(kept_for_fitting if name in FITS else kept_for_testing))
        print(f"\n{table.__doc__}\n")
        for number, row in enumerate(rows):
            print(f"| {' | '.join(row)} |", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()

"""`hwr predict`: one answer for each drawing."""

import json

import click

from hwr.cli import inputs
from hwr.formats.files import drawings_of


@click.command(short_help="Read drawings with a project's network.")
@click.argument("project", type=inputs.PATH)
@inputs.drawings_argument
@click.option("--top", type=click.IntRange(1), metavar="N", help="Give the N best scores.")
@click.option("--split", metavar="NAME", default="all", help="Read only this split.")
@inputs.json_option
def predict(
    project: str, paths: tuple[str, ...], top: int | None, split: str, as_json: bool
) -> None:
    """Read DRAWINGS with the network in PROJECT, and print one line for each.

    The line is the label, or "?" for a shape that was not taught. With --json it is
    {"label": ..., "scores": [[label, score], ...]}, with null for such a shape.
    The drawings need no labels; "-" is standard input.

    \b
    Examples:
      hwr predict mine.hwr.json more.jsonl
      hwr predict mine.hwr.json more.jsonl --json --top 3
      echo '[[[0, 0], [5, 9], [10, 0]]]' | hwr predict mine.hwr.json
    """
    names = inputs.sources(paths, project)
    _, recognizer = inputs.open_project(project)
    drawings = [d for name in names for d in drawings_of(inputs.read(name, labelled=False))]
    for drawing in inputs.in_split(drawings, split):
        label, scores = recognizer.predict(drawing.ink)
        if as_json:
            click.echo(json.dumps({"label": label, "scores": scores[:top]}))
        else:
            best = [f"{name}\t{score:.3f}" for name, score in scores[: top or 0]]
            click.echo("\t".join([label or "?", *best]))

"""`hwr train`: drawings in, a project out."""

import json
from dataclasses import replace
from typing import Any

import click

from hwr.cli import inputs
from hwr.cli.terminal import counted, follow, note
from hwr.errors import InputError
from hwr.formats.drawings import Drawing, new_examples
from hwr.formats.files import drawings_of, project_to_bytes
from hwr.formats.project import Project
from hwr.ink.examples import Example, check_room
from hwr.recognizer import Recognizer


@click.command(short_help="Teach a network some drawings, and save it as a project.")
@inputs.drawings_argument
@inputs.output_option("PROJECT")
@inputs.network_options
@click.option(
    "--split",
    metavar="NAME",
    help='Teach this split, or "all". By default "train", if there is one.',
)
@click.option("--add", is_flag=True, help="Keep the drawings that PROJECT has, and add to them.")
@inputs.force_option
@inputs.json_option
def train(
    paths: tuple[str, ...],
    output: str,
    split: str | None,
    add: bool,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Teach a network the DRAWINGS, and save it as a project that the page can open.

    DRAWINGS are JSON Lines, Quick, Draw! ndjson, UNIPEN or projects, plain or gzipped;
    "-" is standard input. An existing project is replaced only if it loses no drawing.

    \b
    Examples:
      hwr train drawings.jsonl -o mine.hwr.json
      hwr train more.jsonl --add -o mine.hwr.json
      hwr train ann.hwr.json bob.hwr.json -o class.hwr.json
      head -n 100 cat.ndjson | hwr train --starter digits -o cats.hwr.json
    """
    names = inputs.sources(paths)
    contents = [inputs.read(name) for name in names]
    old = _existing(output) if inputs.check_output(output, names) and (add or not force) else None
    kept = old.examples if old and add else []
    settings = inputs.settings_of([old, *contents] if old and add else contents, options)

    drawings = _for_training([d for content in contents for d in drawings_of(content)], split)
    new = new_examples(kept, (drawing.example for drawing in drawings))
    examples = kept + new
    if not examples:
        raise InputError("There are no drawings to learn from.")
    check_room(len(examples), {example.label for example in examples})
    if old:
        _check_nothing_lost(old, examples, output)
        settings = replace(settings, name=old.name or settings.name, text=old.text or settings.text)
    if repeats := len(drawings) - len(new):
        note(f"Skipping {counted(repeats, 'drawing')} identical to another.")

    recognizer = Recognizer.from_project(replace(settings, examples=examples))
    follow("Training", (step.done for step in recognizer.training()))
    inputs.write(output, project_to_bytes(recognizer.to_project(), output))

    labels, network = recognizer.labels, settings.network
    result = {"output": output, "network": network, "drawings": len(examples), "labels": labels}
    summary = f"{output}: {counted(len(examples), 'drawing')}, {counted(len(labels), 'label')}"
    click.echo(
        json.dumps(result) if as_json else f"{summary}, {network} network", err=output == "-"
    )


def _for_training(drawings: list[Drawing], split: str | None) -> list[Drawing]:
    """Where a set marks drawings for training, its other splits are kept back for testing."""
    if split or all(drawing.split != "train" for drawing in drawings):
        return inputs.in_split(drawings, split or "all")
    chosen = [drawing for drawing in drawings if drawing.split in ("train", None)]
    if others := len(drawings) - len(chosen):
        note(f"Leaving out {counted(others, 'drawing')} not in the train split; see --split.")
    return chosen


def _existing(output: str) -> Project:
    try:
        content = inputs.read(output)
    except InputError as error:
        raise InputError(f"{error} Choose another output, or replace it with --force.") from None
    if not isinstance(content, Project):
        raise InputError(f"{output} is not a project. Choose another, or replace it with --force.")
    return content


def _check_nothing_lost(old: Project, examples: list[Example], output: str) -> None:
    present = {(example.key, example.label) for example in examples}
    if lost := len({(example.key, example.label) for example in old.examples} - present):
        raise InputError(
            f"{output} would lose {counted(lost, 'drawing')}. "
            "Add to it with --add, or replace it with --force."
        )

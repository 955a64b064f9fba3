"""`hwr read`: handwriting in, text out."""

import json

import click

from hwr.cli import inputs
from hwr.formats.drawings import Wanted
from hwr.formats.files import writing_of
from hwr.recognizer import Recognizer


@click.command(short_help="Turn handwriting into text.")
@click.argument("paths", metavar="FILES...", nargs=-1, type=inputs.PATH)
@click.option("--project", type=inputs.PATH, help="Read with this project's network.")
@click.option("--no-english", is_flag=True, help="Do not let English words settle doubts.")
@inputs.json_option
def read(paths: tuple[str, ...], project: str | None, no_english: bool, as_json: bool) -> None:
    """Print what each piece of writing in FILES says. It needs no project and no labels.

    FILES are photos, scans or any files of drawings; "-" is standard input. Writing in several
    rows is printed in several lines. With --json, each piece is one line, {"text": ...,
    "words": [...]}, and each word has its text, strokes, confidence, alternatives and row.

    \b
    Examples:
      hwr read photo.jpg
      hwr read note.jsonl
      hwr read codes.jsonl --no-english --json
      hwr read note.jsonl --project mine.hwr.json
    """
    names = inputs.sources(paths, project)
    contents = inputs.read_all(names, Wanted.WRITING).values()
    pieces = [strokes for content in contents for strokes in writing_of(content)]
    recognizer = inputs.open_project(project) if project else Recognizer.starter("text")
    for strokes in pieces:
        transcript = recognizer.transcribe(strokes, english=not no_english)
        words = [word._asdict() for word in transcript.words]
        click.echo(
            json.dumps({"text": transcript.text, "words": words}) if as_json else transcript.text
        )

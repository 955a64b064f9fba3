"""`hwr read`: handwriting in, text out."""

import json

import click

from hwr.cli import inputs
from hwr.formats.drawings import Wanted
from hwr.formats.files import writing_of
from hwr.language import LANGUAGES
from hwr.language.hints import AUTO
from hwr.recognizer import Recognizer


@click.command(short_help="Turn handwriting into text.")
@click.argument("paths", metavar="FILES...", nargs=-1, type=inputs.PATH)
@click.option("--project", type=inputs.PATH, help="Read with this project's network.")
@click.option(
    "--language",
    type=click.Choice([AUTO, *LANGUAGES, "none"]),
    default=AUTO,
    show_default=True,
    help="The language that settles doubts.",
)
@click.option("--pattern", metavar="REGEX", help="The text must match it in full, or is empty.")
@click.option("--word", "words", multiple=True, help="The text must be one of these, or is empty.")
@inputs.json_option
def read(
    paths: tuple[str, ...],
    project: str | None,
    language: str,
    pattern: str | None,
    words: tuple[str, ...],
    as_json: bool,
) -> None:
    """Print what each piece of writing in FILES says. It needs no project and no labels.

    FILES are photos, scans or any files of drawings; "-" is standard input. Writing in several
    rows is printed in several lines. With --json, each piece is one line, {"text": ...,
    "words": [...]}, and each word has its text, strokes, confidence, alternatives and row.

    \b
    Examples:
      hwr read photo.jpg
      hwr read note.jsonl
      hwr read codes.jsonl --language none --json
      hwr read dates.jsonl --pattern "\\d\\d/\\d\\d"
      hwr read note.jsonl --project mine.hwr.json
    """
    names = inputs.sources(paths, project)
    contents = inputs.read_all(names, Wanted.WRITING).values()
    pieces = [strokes for content in contents for strokes in writing_of(content)]
    recognizer = inputs.open_project(project) if project else Recognizer.starter("text")
    for strokes in pieces:
        transcript = recognizer.transcribe(
            strokes,
            language=None if language == "none" else language,
            pattern=pattern,
            words=words or None,
        )
        found = [word._asdict() for word in transcript.words]
        click.echo(
            json.dumps({"text": transcript.text, "words": found}) if as_json else transcript.text
        )

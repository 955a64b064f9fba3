"""The commands behind opening, downloading and exporting."""

import base64
import json
import re
from dataclasses import replace
from typing import Any

from hwr.browser.session import Record, Session, stored_form, stored_ink
from hwr.errors import InputError
from hwr.export.archive import zipped_package
from hwr.formats.drawings import Drawing
from hwr.formats.files import read_file
from hwr.formats.project import SETTINGS, Project, Written, project_to_json
from hwr.ink.examples import Example, Line
from hwr.ink.strokes import checked_line
from hwr.recognizer import Recognizer


class Files:
    """Reads and writes files. The page stores what is read, so a bad file changes nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def read(self, name: str, data: bytes) -> dict[str, Any]:
        """A file as a project of its own."""
        content = _content(data, name)
        project = content if isinstance(content, Project) else _as_project(content)
        settings = {key: getattr(project, key) for key in (*SETTINGS, "height", "english")}
        Recognizer.from_project(Project(**settings))  # refuses a network that it cannot make
        records = self._records(project.examples, project.lines)
        return records | {
            "settings": settings,
            "isProject": content is project,
            "written": [{"text": text, "ink": stored_ink(ink)} for text, ink in project.written],
            "weights": stored_form(project.weights),
        }

    def check(self, network: str, starter: str | None) -> None:
        """Refuses the settings of a link, if they name no network that can be made."""
        Recognizer.from_project(Project(network=network, starter=starter))

    def project_file(self, name: str, text: str, written: list[Record], english: bool) -> str:
        inks = [Written(each["text"], checked_line(json.loads(each["ink"]))) for each in written]
        project = replace(self._session.recognizer.to_project(), name=name, english=english)
        return project_to_json(replace(project, text=text, written=inks))

    def module(self) -> str:
        return self._session.recognizer.to_module()

    def package(self) -> str:
        """A zip of the folder for npm, in base64."""
        return base64.b64encode(zipped_package(self.module())).decode()

    def _records(self, examples: list[Example], lines: list[Line]) -> dict[str, Any]:
        """As the page stores them. It will send them back, and they need no second check then."""
        inks = self._session.checked_inks = {}

        def record(taught: Example | Line, *keys: str) -> Record:
            inks[text := stored_ink(taught.ink)] = taught.ink
            return {key: getattr(taught, key) for key in keys} | {"ink": text}

        return {
            "drawings": [record(e, "label", "height", "writer", "split") for e in examples],
            "lines": [record(line, "text", "errors") for line in lines],
        }


def _content(data: bytes, name: str) -> Project | list[Drawing]:
    try:
        return read_file(data, name)
    except InputError as error:  # The page's notice has named the file already.
        cause = str(error).removeprefix(name).lstrip(":, ")
        raise InputError(re.sub(r"^line\b", "Line", cause)) from None


def _as_project(drawings: list[Drawing]) -> Project:
    return Project(examples=[drawing.example for drawing in drawings])

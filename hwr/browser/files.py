"""The commands behind opening, merging, downloading and exporting."""

from dataclasses import replace
from typing import Any

from hwr.browser.session import Session, stored_form, stored_ink
from hwr.formats.drawings import new_examples
from hwr.formats.files import read_drawings, read_file
from hwr.formats.project import SETTINGS, Project, project_to_json
from hwr.ink.examples import Example, check_room
from hwr.models import new_model
from hwr.recognizer import Recognizer


class Files:
    """Reads and writes files. The page stores what is read, so a bad file changes nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def read(self, name: str, data: bytes) -> dict[str, Any]:
        """A file as a project of its own."""
        content = read_file(data, name)
        if not isinstance(content, Project):
            content = Project(examples=[drawing.example for drawing in content])
        new_model(content.network, content.seed, content.starter)  # refuses what it can't make
        return {
            "settings": {key: getattr(content, key) for key in SETTINGS},
            "drawings": _to_store(content.examples),
            "weights": stored_form(content.weights),
        }

    def merge(self, name: str, data: bytes) -> dict[str, Any]:
        """Those of a file's drawings that the open project does not have yet."""
        present = self._session.examples
        incoming = [drawing.example for drawing in read_drawings(data, name)]
        new = new_examples(present, incoming)
        check_room(len(present) + len(new), {example.label for example in present + new})
        return {"drawings": _to_store(new), "skipped": len(incoming) - len(new)}

    def project_file(self, name: str, text: str) -> str:
        return project_to_json(replace(self._project(), name=name, text=text))

    def module(self) -> str:
        return Recognizer.from_project(self._project()).to_module()

    def _project(self) -> Project:
        session = self._session
        return replace(session.settings, examples=session.examples, weights=session.weights())


def _to_store(examples: list[Example]) -> list[dict[str, str]]:
    return [{"label": example.label, "ink": stored_ink(example.ink)} for example in examples]

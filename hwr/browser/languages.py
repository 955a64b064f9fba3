"""The command that gives Python a language which the page has fetched."""

import zlib
from zipfile import BadZipFile

from hwr.browser.session import Session
from hwr.errors import InputError
from hwr.models.text.languages import language_path, shipped_language


class Languages:
    def __init__(self, _: Session) -> None:
        pass

    def add(self, code: str, data: bytes) -> None:
        """Every reading from now on can use it."""
        language_path(code).write_bytes(data)
        try:
            shipped_language(code)  # now, so that the next stroke does not wait for it
        except (BadZipFile, ValueError, zlib.error):  # a page without HTTPS cannot check its hash
            language_path(code).unlink()
            raise InputError("The language's file is damaged.") from None

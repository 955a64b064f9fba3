"""A picture as a page of writing."""

# What looks at pixels is imported as it is needed, so a tab's first guess need not wait.
# ruff: noqa: PLC0415

from functools import cached_property
from typing import TYPE_CHECKING

from hwr.ink.strokes import Ink
from hwr.pictures.picture import Picture

if TYPE_CHECKING:
    from hwr.layout.lines import CutRow


class Page:
    """Finds its rows when they are first wanted, and keeps them for another reading."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture

    @cached_property
    def traced(self) -> Ink:
        """Its strokes, if it has any."""
        from hwr.pictures.tracing import NoInkError, traced

        try:
            return traced(self.picture.pixels, self.picture.scale)
        except NoInkError:
            return ()

    @cached_property
    def rows(self) -> list["CutRow"]:
        """In reading order, with their places in the units of the original picture."""
        from hwr.models.page_rows import rows_of

        return rows_of(self.picture)

"""The fenced blocks of the README and the docs."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    """Each block as (all that follows its opening fence, its text)."""
    found = re.findall(r"(?ms)^ *```([^\n]*)\n(.*?)^ *```$", page.read_text(encoding="utf-8"))
    return [(kind.strip(), textwrap.dedent(text)) for kind, text in found]

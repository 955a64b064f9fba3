"""Turning the checkout's index.html into the page of one release."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping

from hwr.site.files import WEB, Files, root_file
from hwr.site.modules import reachable

LIBRARIES = "libraries"  # Stands for node_modules, a name that some hosts refuse to publish.
GUARD = "runtime/guard.js"
SOURCE = "./hwr/web/"


def integrity(content: bytes) -> str:
    """A hash as `fetch` and the Content-Security-Policy spell it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def import_map() -> dict[str, str]:
    """The page's import map, with paths inside the app's folder."""
    (text,) = re.findall(r'<script type="importmap">(.*?)</script>', _source(), re.DOTALL)
    return {name: path.removeprefix(SOURCE) for name, path in json.loads(text)["imports"].items()}


def page(app: Files, app_folder: str, release: Mapping[str, object]) -> bytes:
    # Without these the browser would find the files one level of imports at a time.
    modules = reachable(["main.js"], app, import_map())[1:]
    styles = reachable(["styles/main.css"], app, {})[1:]
    additions = [
        *(f'<link rel="preload" as="style" href="{SOURCE}{name}">' for name in styles),
        *(f'<link rel="modulepreload" href="{SOURCE}{name}">' for name in modules),
        f'<script type="application/json" id="release">{json.dumps(release)}</script>',
    ]
    html = _source().replace("</head>", "".join(f"  {tag}\n  " for tag in additions) + "</head>")
    # The guard is inline so that it runs even when no other file arrives.
    html = html.replace(f'<script src="{SOURCE}{GUARD}">', f"<script>{_guard()}")
    html = html.replace(SOURCE, f"./{app_folder}/")
    inline = re.findall(r'<script(?: type="importmap")?>(.*?)</script>', html, re.DOTALL)
    hashes = " ".join(f"'{integrity(script.encode())}'" for script in inline)
    return html.replace("script-src 'self'", f"script-src 'self' {hashes}").encode()


def _guard() -> str:
    """With each module that it imports in the place of that import."""

    def inlined(statement: re.Match[str]) -> str:
        source = (WEB / statement[1]).read_text(encoding="utf-8")
        return re.sub(r"^export ", "", source, flags=re.MULTILINE)

    guard = (WEB / GUARD).read_text(encoding="utf-8")
    return re.sub(r'const \{.*\} = await import\("\.\./(.*)"\);', inlined, guard)


def _source() -> str:
    return root_file("index.html").replace(f"{SOURCE}node_modules", f"{SOURCE}{LIBRARIES}")

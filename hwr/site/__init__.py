"""Building and serving the static site. None of this is shipped to the browser."""

from hwr.site.folder import build
from hwr.site.server import serve
from hwr.site.tools import BuildError

__all__ = ["BuildError", "build", "serve"]

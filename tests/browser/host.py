"""A web host like GitHub Pages, which a test can stop, break, or give a new release."""

import contextlib
import functools
import gzip
import threading
import zlib
from fnmatch import fnmatchcase
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from hwr.site.server import media_type

SUB_PATH = "/someone/hwr/"


@functools.cache
def gzipped(content):
    return gzip.compress(content, compresslevel=6, mtime=0)


class Host:
    """Serves `files`, a dict of path -> bytes that a test may change, under a sub-path.

    `sent` lists (path, bytes on the wire) for each whole answer with a body.
    """

    def __init__(self, files, **options):
        self.port = 0
        self.server = None
        self.reset(files, **options)

    def reset(self, files, *, compress=False, caching="max-age=600"):
        """Be as good as new, at the same address."""
        self.files = dict(files)
        self.compress = compress
        self.caching = caching
        self.uncached = set()  # paths that no cache may keep, whatever `caching` says
        self.faults = {}
        self.sent = []
        if not self.server:
            self.start()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self):
        return self.origin + SUB_PATH

    def start(self):
        self.server = Server(("127.0.0.1", self.port), Handler)
        self.server.host = self
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        """Refuse every connection from now on, as when there is no network."""
        if self.server:
            self.server.stopped.set()
            self.server.shutdown()
            self.server.server_close()
            self.server = None

    def fail(self, pattern, fault="missing"):
        """Make the paths that match "missing", "cut off" half-way, "damaged" or "stalled"."""
        self.faults[pattern] = fault

    def mend(self):
        self.faults.clear()

    def fault(self, name):
        faults = (fault for pattern, fault in self.faults.items() if fnmatchcase(name, pattern))
        return next(faults, None)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.stopped = threading.Event()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        # Open connections outlive the listening socket.
        self.close_connection = self.server.stopped.is_set()
        if not self.close_connection:
            self.answer(self.server.host, urlsplit(self.path).path)

    def answer(self, host, path):
        name = path.removeprefix(SUB_PATH) or "index.html"
        fault = host.fault(name)
        if name not in host.files or fault == "missing":
            self.send_error(404)
            return
        content = host.files[name][::-1] if fault == "damaged" else host.files[name]
        tag = f'"{zlib.crc32(content)}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(304 if unchanged else 200)
        self.send_header("Cache-Control", "no-store" if name in host.uncached else host.caching)
        self.send_header("ETag", tag)
        if unchanged:
            self.end_headers()
            return
        if host.compress:
            content = gzipped(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", media_type(name))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if fault in {"cut off", "stalled"}:
            self.wfile.write(content[: len(content) // 2])
            if fault == "stalled":
                self.server.stopped.wait()
            self.close_connection = True
        else:
            host.sent.append((name, len(content)))
            self.wfile.write(content)

    def log_message(self, *_):
        pass

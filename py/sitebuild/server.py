"""A loopback server that acts like GitHub Pages: gzip, validators, and no special headers."""

import gzip
import io
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class SiteHandler(SimpleHTTPRequestHandler):
    # Browsers ignore the validators of an HTTP/1.0 reply, and would fetch each file again.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Python's own table comes from the system, and is wrong on some.
    extensions_map = _TYPES

    def send_head(self) -> io.BytesIO | BinaryIO | None:
        path = Path(self.translate_path(self.path))
        if self.path.partition("?")[0].endswith("/"):
            path /= "index.html"
        if not path.is_file():
            return super().send_head()
        stat = path.stat()
        tag = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
        if self.headers["If-None-Match"] == tag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return None
        packed = path.suffix in _TYPES and "gzip" in self.headers.get("Accept-Encoding", "")
        body = gzipped(path, tag) if packed else path.read_bytes()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        if packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return io.BytesIO(body)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # the browser left in the middle of a download

    def log_message(self, format: str, *args: object) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    # The service worker asks for every file at once, and the default of 5 drops connections.
    request_queue_size = 128


@lru_cache(maxsize=256)
def gzipped(path: Path, tag: str) -> bytes:
    """`tag` is only part of the cache's key."""
    return gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)


def site_server(folder: Path, port: int) -> SiteServer:
    return SiteServer(("127.0.0.1", port), partial(SiteHandler, directory=str(folder)))

"""Serves a built site from a sub-path on loopback, and remembers what was asked for."""

import threading
from fnmatch import fnmatch

from sitebuild.paths import SITE
from sitebuild.server import SiteHandler, SiteServer

FOLDER = "/some/folder/"

MISSING = (404, "text/plain", b"")


def matching(by_glob, path):
    return next((value for glob, value in by_glob.items() if fnmatch(path, glob)), None)


class Host:
    def __init__(self, root=SITE):
        self.root = root
        self.requests = []
        self.bytes_sent = 0
        # {glob: (status, content type, body)}, answered in place of the real file.
        self.faults = {}
        # {glob: threading.Event}, waited for before the answer.
        self.gates = {}
        self._server = SiteServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + FOLDER
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def _handler(host):
        class Handler(SiteHandler):
            def parse_request(self):
                understood = super().parse_request()
                if understood:
                    host.requests.append(self.path)
                return understood

            def do_GET(self):
                if gate := matching(host.gates, self.path):
                    gate.wait(120)
                fault = matching(host.faults, self.path)
                if fault is None and self.path.startswith(FOLDER):
                    self.directory = str(host.root)
                    self.path = self.path[len(FOLDER) - 1 :]
                    super().do_GET()
                    return
                status, kind, body = fault or MISSING
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def send_header(self, keyword, value):
                host.bytes_sent += int(value) if keyword == "Content-Length" else 0
                super().send_header(keyword, value)

        return Handler

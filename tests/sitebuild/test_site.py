"""The built site as files, and the server that shows it."""

import gzip
import http.client
import json
import threading

import pytest

from sitebuild.paths import ROOT, SITE
from sitebuild.server import site_server

pytestmark = pytest.mark.slow  # they need the build


def test_every_runtime_package_has_its_notice():
    notices = (SITE / "third-party-notices.txt").read_text(encoding="utf-8")
    npm = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    for name in [*npm, "micropip", "openpyxl", "et_xmlfile", "CPython"]:
        assert f"=\n{name.lower()} " in notices.lower()
    assert "Mozilla Public License Version 2.0" in notices
    assert (SITE / ".nojekyll").exists()


def test_the_server_compresses_and_revalidates():
    with site_server(SITE, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

        def get(path, **headers):
            connection = http.client.HTTPConnection(*server.server_address)
            connection.request(
                "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
            )
            return connection.getresponse()

        page = get("/", Accept_Encoding="gzip")
        assert gzip.decompress(page.read()) == get("/").read() == (SITE / "index.html").read_bytes()
        assert get("/", If_None_Match=page.headers["ETag"]).status == 304
        assert get("/no-such-file").status == 404
        assert server.server_address[0] == "127.0.0.1"
        server.shutdown()

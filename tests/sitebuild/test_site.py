"""The built site as files, and the server that shows it."""

import gzip
import http.client
import json
import re
import shutil
import threading

import pytest

from sitebuild import notices
from sitebuild.paths import HERE, ROOT, SITE, files_in
from sitebuild.server import site_server

pytestmark = pytest.mark.slow  # they need the build


def test_every_runtime_package_has_its_notice():
    text = (SITE / "third-party-notices.txt").read_text(encoding="utf-8")
    npm = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    embedded = ["CPython", "error-stack-parser", "stackframe", "MiniLZ4", "mousebender"]
    for name in [*npm, "micropip", "openpyxl", "et_xmlfile", *embedded]:
        assert f"=\n{name.lower()} " in text.lower()
    assert "Mozilla Public License Version 2.0" in text
    assert (SITE / ".nojekyll").exists()


def test_what_a_file_manager_leaves_behind_is_passed_over(tmp_path, monkeypatch):
    licences = shutil.copytree(HERE / "licences", tmp_path / "licences")
    clean = notices.notices([])
    for name in (".DS_Store", "._musl.txt", "Thumbs.db"):
        (licences / name).write_bytes(b"\0\0\0\1Bud1\xff\xfe")
    monkeypatch.setattr(notices, "HERE", tmp_path)
    assert notices.notices([]) == clean
    assert len(files_in(licences)) == len(files_in(HERE / "licences"))


def test_python_leaves_room_for_the_page_in_8_mb():
    index = (SITE / "index.html").read_text(encoding="utf-8")
    runtime = json.loads(re.search(r'id="site-files">(.*?)</script>', index)[1])["runtime"]
    sizes = [len(gzip.compress((SITE / file["url"]).read_bytes(), 6)) for file in runtime.values()]
    assert sum(sizes) < 7_850_000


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
        assert page.version == 11  # or browsers ignore the ETag
        assert get("/no-such-file").status == 404
        assert server.server_address[0] == "127.0.0.1"
        server.shutdown()

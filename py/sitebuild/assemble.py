"""Puts the site together. Assets are named by their content, so versions never mix."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from sitebuild import art, environment
from sitebuild.bundle import Bundle, bundle, bundle_service_worker
from sitebuild.notices import notices
from sitebuild.paths import (
    DOWNLOADED_WHEELS,
    PAGES,
    PRECOMPILED,
    PRECOMPILED_STDLIB,
    SITE,
    TOOLS,
    TRIMMED_PYODIDE,
    files_in,
)
from sitebuild.runtime import prepare_runtime, wheel_in
from sitebuild.steps import emptied, run

SiteFile = dict[str, str | int]

DRAFT = TOOLS / "draft"
ASSETS = DRAFT / "assets"
PAGE = {"main": "shell/main.js", "styles": "styles/index.css"}
WORKERS = {
    "trusted": "runtime/worker/trusted.js",
    "python": "runtime/sandbox/python-worker.js",
    "javascript": "runtime/sandbox/javascript-engine.js",
    "typescript": "runtime/sandbox/javascript-typescript.js",
}
EXTRAS = {"xlsx": ["et_xmlfile", "openpyxl"]}


def build_site() -> None:
    """Build in a draft folder, so that a failure leaves the last good site in place."""
    prepare_runtime()
    emptied(DRAFT)
    for path in files_in(PAGES / "public"):
        shutil.copy(path, DRAFT)
    page = bundle(PAGE, ASSETS, "--splitting")
    workers = bundle({f"{name}-worker": source for name, source in WORKERS.items()}, ASSETS)
    files = {**_site_files(workers), "manual": _manual(page.outputs[PAGE["styles"]])}
    _write("index.html", _index(page, files))
    _write("third-party-notices.txt", notices(page.packages | workers.packages))
    bundle_service_worker(release_of(DRAFT), DRAFT / "sw.js")
    _write(".nojekyll", "")
    shutil.rmtree(SITE, ignore_errors=True)
    DRAFT.rename(SITE)


def release_of(folder: Path) -> dict[str, object]:
    """What the service worker keeps, and how it knows each file."""
    kept = [path for path in files_in(folder) if path.name != "sw.js"]
    files = {path.relative_to(folder).as_posix(): _integrity(path) for path in kept}
    return {"version": _short_hash(json.dumps(files).encode()), "files": files}


def _site_files(workers: Bundle) -> dict[str, object]:
    """The `SiteFiles` of site/runtime/files.js."""
    runtime = {
        "loader": TRIMMED_PYODIDE / "pyodide.mjs",
        "module": TRIMMED_PYODIDE / "pyodide.asm.mjs",
        "wasm": TRIMMED_PYODIDE / "pyodide.asm.wasm",
        "stdlib": PRECOMPILED_STDLIB / "python_stdlib.zlib",
        "micropip": wheel_in(PRECOMPILED_STDLIB, "micropip"),
        "parlour": wheel_in(PRECOMPILED, "parlour"),
    }
    files: dict[str, object] = {
        "runtime": {part: _publish(path) for part, path in runtime.items()},
        "lock": {"info": environment.pyodide_info(), "packages": {}},
        "extras": {
            extra: [_publish(wheel_in(DOWNLOADED_WHEELS, name)) for name in names]
            for extra, names in EXTRAS.items()
        },
        "workers": {name: _listed(workers.outputs[source]) for name, source in WORKERS.items()},
        "examples": {path.stem: _publish(path) for path in sorted(PRECOMPILED.glob("*.json"))},
    }
    build = _short_hash(json.dumps(files).encode())
    return {**files, "snapshot": {"url": f"assets/{build}/snapshot"}}


def _manual(styles: Path) -> object:
    """Writes its pages, in the Python that has the Markdown library, and gives their addresses."""
    listed = TOOLS / "manual.json"
    command = ["-m", "sitebuild.manual", DRAFT, _url(styles), listed]
    run(environment.PYTHON, *map(str, command), env=environment.WITH_SOURCES)
    return json.loads(listed.read_bytes())


def _index(page: Bundle, site_files: dict[str, object]) -> str:
    head = [
        f'<link rel="stylesheet" href="{_url(page.outputs[PAGE["styles"]])}" />',
        f'<script type="application/json" id="site-files">{json.dumps(site_files)}</script>',
        f'<link rel="modulepreload" id="main-script" href="{_url(page.outputs[PAGE["main"]])}" />',
        *(f'<link rel="modulepreload" href="{_url(c)}" />' for c in page.shared[PAGE["main"]]),
    ]
    text = (PAGES / "index.html").read_text(encoding="utf-8")
    for name, markup in {"head": "\n    ".join(head), **art.pictures()}.items():
        text = text.replace(f"<!-- build:{name} -->", markup)
    return text


def _publish(source: Path) -> SiteFile:
    """The hash is the folder's name, since a wheel must keep its own."""
    target = ASSETS / _short_hash(source.read_bytes()) / source.name
    target.parent.mkdir(parents=True, exist_ok=True)
    return _listed(Path(shutil.copyfile(source, target)))


def _listed(path: Path) -> SiteFile:
    return {"url": _url(path), "size": path.stat().st_size}


def _url(path: Path) -> str:
    return path.relative_to(DRAFT).as_posix()


def _write(name: str, text: str) -> None:
    (DRAFT / name).write_bytes(text.encode())


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _integrity(path: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()

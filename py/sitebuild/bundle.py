"""The page's JavaScript and CSS, through esbuild."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sitebuild.environment import npm_tool
from sitebuild.paths import PAGES, ROOT

_OLDEST_BROWSERS = json.loads((ROOT / "package.json").read_bytes())["browserslist"]
_TARGET = ",".join(entry.replace(" >= ", "") for entry in _OLDEST_BROWSERS)
_COMMON = ("--bundle", "--minify", "--format=esm", "--log-level=warning", f"--target={_TARGET}")


@dataclass(frozen=True)
class Bundle:
    """What esbuild wrote. Every name holds a hash of the content."""

    outputs: dict[str, Path]  # by entry point, relative to site/
    shared: dict[str, list[Path]]  # the chunks that an entry point imports at once
    packages: set[str]  # the npm packages inside


def bundle(entries: dict[str, str], out: Path, *options: str) -> Bundle:
    """Bundle each entry point, given as {name of the output: path in site/}."""
    report = out / "report.json"
    named = [f"{name}={PAGES / source}" for name, source in entries.items()]
    naming = ["--entry-names=[name]-[hash]", "--chunk-names=[name]-[hash]", f"--outdir={out}"]
    npm_tool("esbuild", "esbuild", *named, *_COMMON, *naming, f"--metafile={report}", *options)
    meta = json.loads(report.read_bytes())
    report.unlink()
    outputs, shared = {}, {}
    for output, facts in meta["outputs"].items():
        if entry := facts.get("entryPoint", "").removeprefix("site/"):
            outputs[entry] = ROOT / output
            at_once = [i for i in facts["imports"] if i["kind"] == "import-statement"]
            shared[entry] = [ROOT / chunk["path"] for chunk in at_once]
    return Bundle(outputs, shared, _packages_of(meta["inputs"]))


def bundle_for_node(package: str, out: Path) -> set[str]:
    """One npm package as one CommonJS file. Gives the packages that are inside it."""
    report = out.with_suffix(".json")
    options = ["--bundle", "--minify", "--format=cjs", "--target=node18", "--log-level=warning"]
    npm_tool("esbuild", "esbuild", package, *options, f"--outfile={out}", f"--metafile={report}")
    inputs = json.loads(report.read_bytes())["inputs"]
    report.unlink()
    return _packages_of(inputs)


def bundle_service_worker(release: object, out: Path) -> None:
    """Its name never changes; the list of files in it is what tells browsers of an update."""
    source = PAGES / "sw.js"
    banner = f"--banner:js=const RELEASE={json.dumps(release, separators=(',', ':'))};"
    npm_tool("esbuild", "esbuild", source, "--log-level=warning", banner, f"--outfile={out}")


def _packages_of(inputs: Iterable[str]) -> set[str]:
    return {_package_of(name) for name in inputs if "node_modules/" in name}


def _package_of(path: str) -> str:
    parts = path.rpartition("node_modules/")[2].split("/")
    return "/".join(parts[:2]) if parts[0].startswith("@") else parts[0]

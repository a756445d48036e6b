"""The subcommands of build.py."""

import argparse
from concurrent.futures import ThreadPoolExecutor

from sitebuild import environment
from sitebuild.assemble import build_site
from sitebuild.browsers import ENGINES, find_browser, provide_browsers
from sitebuild.environment import BIN, PYTHON, WITH_SOURCES, npm_tool
from sitebuild.parsers import bundle_parsers
from sitebuild.paths import ROOT, SITE
from sitebuild.server import site_server
from sitebuild.steps import BuildError, run, run_all, say

DEFAULT_PORT = 8000


def main() -> int:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except BuildError as error:
        say(f"build.py: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="build.py", description="With no command, builds the site into _site/."
    )
    parser.set_defaults(run=_build)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    serve = commands.add_parser("serve", help="build, then serve on 127.0.0.1")
    serve.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or any free one")
    serve.set_defaults(run=_serve)
    test = commands.add_parser("test", help="lint, types and all tests, the browser's included")
    test.add_argument("--fast", action="store_true", help="leave out the browser and what is slow")
    test.add_argument("--engine", choices=ENGINES, help="run the browser tests in this one only")
    test.add_argument(
        "--need-browsers", action="store_true", help="install Firefox and WebKit, or else fail"
    )
    test.add_argument("only", nargs="*", help="run just these test files, without lint")
    test.set_defaults(run=_test)
    bench = commands.add_parser("bench", help="the benchmarks, each beside its baseline")
    bench.add_argument("only", nargs="*", help="such as startup, tournament, board or shuffle")
    bench.set_defaults(run=_bench)
    lint = commands.add_parser("lint", help="lint and types alone")
    lint.add_argument("--fix", action="store_true", help="format, and fix what can be fixed")
    lint.set_defaults(run=lambda arguments: _lint(fix=arguments.fix))
    lock = commands.add_parser("lock", help="pin the dependencies, and bundle the parsers again")
    lock.set_defaults(run=_lock)
    return parser


def _build(_: argparse.Namespace, group: str = "build") -> None:
    environment.prepare(group)
    build_site()
    say(f"Built {SITE.relative_to(ROOT)}/")


def _lock(_: argparse.Namespace) -> None:
    environment.relock()
    environment.prepare("build")
    bundle_parsers()


def _serve(arguments: argparse.Namespace) -> None:
    _build(arguments)
    try:
        server = site_server(SITE, DEFAULT_PORT if arguments.port is None else arguments.port)
    except (OSError, OverflowError) as error:
        if arguments.port is not None:
            raise BuildError(f"cannot serve on port {arguments.port}: {error}") from None
        server = site_server(SITE, 0)
    with server:
        print(f"Parlour is at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


def _lint(*, fix: bool = False) -> None:
    environment.prepare("test")
    say("Checking style, types and imports")
    biome = ["check", "--error-on-warnings", *(["--write"] if fix else [])]
    run_all(
        lambda: run(BIN / "ruff", "check", "--quiet", *(["--fix"] if fix else [])),
        lambda: run(BIN / "ruff", "format", "--quiet", *([] if fix else ["--diff"])),
        lambda: npm_tool("@biomejs/biome", "biome", *biome),
        lambda: npm_tool("typescript", "tsc"),
        lambda: run(BIN / "mypy"),
        lambda: run(BIN / "lint-imports", "--no-cache", "--no-logo", env=WITH_SOURCES),
    )


def _test(arguments: argparse.Namespace) -> None:
    environment.prepare("test")
    engines = ENGINES if arguments.need_browsers else [arguments.engine or "chromium"]
    with ThreadPoolExecutor() as meanwhile:
        browsers = meanwhile.submit(provide_browsers, [] if arguments.fast else engines)
        if not arguments.only:
            _lint()
        if not arguments.fast:
            _build(arguments, "test")
        browsers.result()
    options = arguments.only or ["--numprocesses=2", "--dist=loadgroup"]
    if arguments.fast:
        options += ["-m", "not slow", "--ignore=tests/browser"]
    else:
        for engine in ("firefox", "webkit"):
            if not find_browser(engine):
                say(f"{engine} is not installed, so its tests are skipped.")
    if arguments.engine:
        options.append(f"--engine={arguments.engine}")
    run(PYTHON, "-m", "pytest", "-q", "-rfEs", *options)


def _bench(arguments: argparse.Namespace) -> None:
    _build(arguments, "test")
    provide_browsers(["chromium"])
    run(PYTHON, "-m", "tests.bench", *arguments.only, env=WITH_SOURCES)

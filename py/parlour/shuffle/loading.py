"""From whatever names a shuffle to loaded code."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias, get_args

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle import limits
from parlour.shuffle.call import choosing
from parlour.shuffle.decks import Expect, read_deck, read_expected
from parlour.shuffle.gallery import is_classic, source_of
from parlour.shuffle.languages.engine import Engine
from parlour.shuffle.languages.javascript.host import Host
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.languages.javascript.source import starting
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.protocol import Job, Settings, Source
from parlour.shuffle.languages.python.engine.excerpt import excerpt_of
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.source import PythonEngine, PythonSource, printing_to
from parlour.shuffle.reading import Gives
from parlour.shuffle.recipes import SUFFIXES, refuse_other_language
from parlour.text import decode, plain_newlines, quoted

Shuffle: TypeAlias = str | bytes | os.PathLike[str] | IO[Any] | Callable[..., object]
Deck: TypeAlias = str | Sequence[object]

JAVASCRIPT = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
_LOGS = (".txt", ".csv", ".tsv", ".log", ".json", ".jsonl", ".pbn")
# A byte of an old encoding, in a comment or a string, need only be some character of its own.
_AS_LETTERS = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
_MOST_BYTES = 4 * limits.MAX_SOURCE


def load(
    shuffle: Shuffle, cards: int = limits.CARDS, seed: int = limits.SEED, **options: Any
) -> Source:
    """`loading`, run to its end. Code that fails may be in a language that has only a recipe."""
    path = path_of(shuffle)
    if hasattr(shuffle, "read") and not path:
        shuffle = text_of(shuffle)  # it cannot be read twice
    try:
        return finish(loading(shuffle, cards, seed, **options))
    except InputError:
        if path or isinstance(shuffle, str | bytes):
            refuse_other_language(text_of(path or shuffle), path.name if path else None)
        raise


def loading(
    shuffle: Shuffle,
    cards: int = limits.CARDS,
    seed: int = limits.SEED,
    *,
    call: str | None = None,
    deck: Deck | None = None,
    gives: str | None = None,
    expect: Expect | None = None,
    engine: Host | None = None,
    printout: Printout | None = None,
    steps: int | None = None,
) -> Job[Source]:
    """Load a built-in by name, Python source, a file or a function, and settle on its call.

    This runs the code, with no sandbox. With an `engine`, the source is JavaScript. Without a
    `printout`, the start of what the code prints goes to standard output.
    """
    settings = _settings(cards, seed, call, deck, gives, expect)
    printout = printout or Printout(sys.stdout)
    path = None if engine else path_of(shuffle)
    with ExitStack() as on_failure:
        started: Engine
        if engine or (path and path.suffix.lower() in JAVASCRIPT):
            text = plain_newlines(text_of(shuffle))
            host = engine or on_failure.enter_context(closing(Node(path or Path())))
            host.printout = printout
            started = yield from starting(host, text, settings)
        else:
            code = shuffle if callable(shuffle) else text_of(shuffle)
            with printing_to(printout):
                session = Session(code, settings.cards, settings.seed, path, steps)
            on_failure.callback(session.module.close)
            started = PythonEngine(session, printout)
        source = yield from choosing(started, settings)
        on_failure.pop_all()
    if callable(shuffle) and isinstance(source, PythonSource) and isinstance(started, PythonEngine):
        return (yield from _with_its_source(shuffle, source, started, settings, printout))
    return source


def _with_its_source(
    function: object,
    real: PythonSource,
    engine: PythonEngine,
    settings: Settings,
    printout: Printout,
) -> Job[Source]:
    """The function itself is sampled. An excerpt of its file is proved, if it deals the same."""
    text = excerpt_of(function, engine.description.handed or "")
    if text is None:
        return real
    with suppress(InputError), printing_to(Printout()):
        copy = PythonEngine(Session(text, settings.cards, settings.seed), Printout())
        found = yield from choosing(copy, settings._replace(call=real.reading.call))
        is_same = (yield from copy.first_results()) == (yield from engine.first_results())
        if is_same and isinstance(found, PythonSource) and found.reading[:3] == real.reading[:3]:
            return PythonSource(found.program, printout, real.program)
    return real


def _settings(
    cards: int, seed: int, call: object, deck: Deck | None, gives: Any, expect: Expect | None
) -> Settings:
    cards, seed = limits.card_count(cards), limits.seed_number(seed)
    if not isinstance(call, str | None):
        raise TypeError(f"call must be a line of code as a str, not {type(call).__name__}")
    line = (call or "").strip() or None
    if line and len(line) > limits.MAX_CALL:
        raise InputError(f"the call is longer than the limit of {limits.MAX_CALL:,} characters")
    if gives and gives not in get_args(Gives):
        raise InputError(f"the code gives an order, a selection or an outcome, not {gives!r:.40}")
    expected = None if expect is None else read_expected(expect)
    if expected and gives not in (None, "", "outcome"):
        raise InputError("expected chances are for code that gives one outcome")
    dealt = None if deck is None else _cards_of(deck, cards)
    return Settings(cards, seed, line, dealt, "outcome" if expected else gives or None, expected)


def path_of(shuffle: object) -> Path | None:
    """The file that is meant, if any: a path, a file's name, or a file that is open."""
    if isinstance(shuffle, os.PathLike):
        return Path(os.fsdecode(shuffle))
    if isinstance(shuffle, str):
        suffixes = "|".join(suffix[1:] for suffix in (".py", *JAVASCRIPT, *_LOGS, *SUFFIXES))
        is_name = len(shuffle) < 1000 and re.fullmatch(rf"[^\n=#\0]+\.(?i:{suffixes})", shuffle)
        return Path(shuffle) if is_name else None
    name = getattr(shuffle, "name", None) if hasattr(shuffle, "read") else None
    return Path(name) if isinstance(name, str) and Path(name).is_file() else None


def name_of(shuffle: object) -> str | None:
    """A file's name, a built-in's or a function's. Bare source has none."""
    if path := path_of(shuffle):
        return path.name
    if isinstance(shuffle, str):
        return shuffle if is_classic(shuffle) else None
    return getattr(shuffle, "__name__", None)


def python_text(shuffle: object, purpose: str) -> str:
    """The source, for a job that can be done on Python's text alone."""
    path = path_of(shuffle)
    if callable(shuffle) or (path and path.suffix.lower() in JAVASCRIPT):
        raise InputError(f"{purpose} needs Python source, or the file that it is in")
    return text_of(shuffle)


def text_of(shuffle: object) -> str:
    """The source of a built-in, of a file, or as it was given."""
    if hasattr(shuffle, "read"):
        try:
            shuffle = shuffle.read(_MOST_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the code: {error}") from None
    elif path := path_of(shuffle):
        shuffle = _read(path)
    elif isinstance(shuffle, str) and shuffle.replace("-", "").isalnum():
        return source_of(shuffle)
    if not isinstance(shuffle, str | bytes):
        wanted = "a built-in's name, Python source, a path, an open file or a function"
        raise TypeError(f"shuffle must be {wanted}, not {type(shuffle).__name__}")
    if len(shuffle) > _MOST_BYTES:
        raise InputError(f"the code is longer than the limit of {limits.MAX_SOURCE:,} characters")
    return decode(shuffle).translate(_AS_LETTERS) if isinstance(shuffle, bytes) else shuffle


def _read(path: Path) -> bytes:
    if path.suffix.lower() in _LOGS:
        raise InputError(
            f"{quoted(path.name)} is not a Python file; to test a log, use --log FILE or judge_log"
        )
    try:
        with path.open("rb") as stream:
            return stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _cards_of(deck: Deck, cards: int) -> tuple[object, ...] | None:
    if isinstance(deck, str):
        if not deck.strip():
            return None
        names = read_deck(deck)
        numbers = all(re.fullmatch(r"-?\d{1,15}", name) for name in names)
        deck = list(map(int, names)) if numbers else names
    try:
        dealt = tuple(deck)
    except TypeError:
        raise TypeError(f"deck must be a list of cards, not {type(deck).__name__}") from None
    if cards not in (limits.CARDS, limits.card_count(len(dealt))):
        raise InputError(f"the deck has {len(dealt)} cards, not {cards}")
    return dealt

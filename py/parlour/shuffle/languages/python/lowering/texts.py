"""Printing and formatting, which matter only where they run the code's own methods."""

import re
from collections.abc import Sequence

from parlour.shuffle.languages.python.lowering.calls import evaluated
from parlour.shuffle.languages.python.lowering.library import on_copies
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SCALARS,
    SEQUENCES,
    exported,
    hook,
    items,
    on_host,
)
from parlour.shuffle.languages.runtime.unknowns import (
    cases,
    derived,
    is_draw,
    is_hidden,
    is_ignored,
    is_quiet,
    is_unknown,
    joined,
    sure_kind,
    unknown,
)
from parlour.shuffle.languages.runtime.values import Foreign, Operation, kind_of, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

_TEXT_HOOKS = ("__str__", "__repr__", "__format__")


def _print(m: State, *values: Value, **options: Value) -> None:
    """Nothing comes of it, unless making text of an object runs code that does something."""
    if options.keys() - {"sep", "end", "flush"} and type(options.get("file")) is not Foreign:
        refuse("this print")
    if m.search.world.busy & set(_TEXT_HOOKS):
        for value in values:
            _check_text(m, value, 3)


def _check_text(m: State, value: Value, depth: int) -> None:
    if is_unknown(value) and not (m.loading or is_quiet(m, value)):
        m.known(value)
    for one in cases(m, value):
        for name in _TEXT_HOOKS:
            if (method := hook(m, one, name)) is not UNSET:
                evaluated(m, method, one)
        if type(one) is Box and one.kind in (*SEQUENCES, "dict", "instance"):
            data = m.read(one)
            for part in data.values() if isinstance(data, dict) else data:
                _check_text(m, part, depth - 1) if depth else refuse("text of nested objects")


def _some_text() -> Value:
    return unknown("it uses text that is not modelled", str)


def text(m: State, conversion: str, value: Value, spec: Value = "") -> Value:
    """`str` ("s"), `repr` ("r") or `format` ("")."""

    def of(value: Value, spec: Value) -> Value:
        names = {"r": ["__repr__"], "s": ["__str__", "__repr__"]}
        for name in names.get(conversion, ["__format__", "__str__", "__repr__"]):
            if (method := hook(m, value, name)) is not UNSET:
                if (
                    name == "__repr__" != names.get(conversion, [""])[0]
                    and hook(m, value, "__members__") is not UNSET
                ):
                    break
                return text(m, "", evaluated(m, method, value), spec)
        if not _is_spelt_out(m, value, 3):
            _print(m, value)
            return _some_text()
        _require_narrow(spec)
        real = exported(m, value)
        return on_host(
            format, on_host({"r": repr, "s": str}[conversion], real) if conversion else real, spec
        )

    kind = sure_kind(m, value)
    if is_unknown(value) and type(spec) is str and is_quiet(m, value):
        if spec and kind in (int, float):
            of(kind(), spec)  # it fails for all numbers, or for none
        if not spec or kind in (int, float):
            return derived(m, [value], str)
    return m.apply(of, value, spec)


def _is_spelt_out(m: State, value: Value, depth: int) -> bool:
    if type(value) is Box and value.kind in ("list", "tuple", "bytes") and depth:
        return all(is_draw(p) or _is_spelt_out(m, p, depth - 1) for p in m.read(value))
    return type(value) in PLAIN


def _require_narrow(template: Value) -> None:
    if re.search(r"\d{5}|\*|:[^}]*\{", str(template)):
        refuse("a very wide format")


def _join(m: State, separator: Value, values: Value) -> Value:
    parts: Sequence[Value] = items(m, values)
    for part in parts:
        if sure_kind(m, part) is not str and not is_ignored(m, part):
            return on_copies(str.join, m, separator, values)
    return joined(m, *[piece for part in parts for piece in (separator, part)][1:])


def _percent(m: State, template: Value, values: Value) -> Value:
    _require_narrow(template)
    parts = items(m, values) if kind_of(values) == "tuple" else [values]
    if all(type(part) in SCALARS or (is_hidden(part) and not is_unknown(part)) for part in parts):
        return on_copies(lambda *real: template % real, m, *parts)
    _print(m, values)
    return _some_text()


def _format(m: State, template: Value, *values: Value, **named: Value) -> Value:
    _require_narrow(template := m.known(template))
    if re.search(r"\{[^}:]*[.\[]", template):
        refuse("a format that reaches into its values")
    if any(
        type(value) in (Box, Foreign) or is_unknown(value) for value in (*values, *named.values())
    ):
        _print(m, *values, *named.values())
        return _some_text()
    return on_copies(template.format, m, *values, **named)


NATIVES: dict[str, Operation] = {
    "print": _print,
    "pprint.pprint": _print,
    "time.sleep": _print,
    "str.join": _join,
    "_percent": _percent,
    "str.format": _format,
    "repr": lambda m, value: text(m, "r", value),
    "format": lambda m, value, spec="": text(m, "", value, spec),
    "str": lambda m, value="", *rest: (
        on_copies(str, m, value, *rest) if rest else text(m, "s", value)
    ),
}

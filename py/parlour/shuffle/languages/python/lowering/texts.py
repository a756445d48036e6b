"""Printing and formatting, which matter only where they run the code's own methods."""

import re
from collections.abc import Sequence

from parlour.shuffle.languages.python.lowering.calls import evaluated, some_text
from parlour.shuffle.languages.python.lowering.library import on_copies
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SCALARS,
    SEQUENCES,
    Foreign,
    exported,
    hook,
    items,
    kind_of,
    native,
    on_host,
    refuse,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Hidden,
    Needed,
    Random,
    Symbol,
    Unknown,
    Value,
)


@native("print", "pprint.pprint", "time.sleep")
def _print(m: State, *values: Value, **options: Value) -> None:
    """Nothing comes of it, unless making text of an object runs code that does something."""
    if options.keys() - {"sep", "end", "flush"} and type(options.get("file")) is not Foreign:
        refuse("this print")
    if m.search.world.busy & {"__str__", "__repr__", "__format__"}:
        for value in values:
            _check_text(m, value, 3)


def _check_text(m: State, value: Value, depth: int) -> None:
    if type(value) is Unknown and value.kind not in (int, str) and not m.loading:
        raise Needed(value)
    for one in possible(m, value.support) if type(value) is Symbol else [value]:
        for name in ("__str__", "__repr__", "__format__"):
            if (method := hook(m, one, name)) is not UNSET:
                evaluated(m, method, one)
        if type(one) is Box and one.kind in (*SEQUENCES, "dict", "instance"):
            data = m.read(one)
            for part in data.values() if isinstance(data, dict) else data:
                _check_text(m, part, depth - 1) if depth else refuse("text of nested objects")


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
            return some_text()
        _require_narrow(spec)
        real = exported(m, value)
        return on_host(
            format, on_host({"r": repr, "s": str}[conversion], real) if conversion else real, spec
        )

    if (
        type(value) is Unknown
        and value.kind in (int, str)
        and spec == ""
        and not m.may_ignore(value)
    ):
        return some_text(value.why, value.origin)
    return m.apply(of, value, spec)


def _is_spelt_out(m: State, value: Value, depth: int) -> bool:
    if type(value) is Box and value.kind in ("list", "tuple", "bytes") and depth:
        return all(type(p) is Random or _is_spelt_out(m, p, depth - 1) for p in m.read(value))
    return type(value) in PLAIN


def _require_narrow(template: Value) -> None:
    if re.search(r"\d{5}|\*|:[^}]*\{", str(template)):
        refuse("a very wide format")


def joined(m: State, *parts: Value) -> Value:
    """Texts, one after the other."""
    hidden: list[Value] = [part for part in parts if isinstance(part, Hidden)]
    bases = {getattr(part, "base", None) or part for part in hidden}
    if len(bases) > 1 or Unknown in map(type, hidden):
        why = getattr(hidden[0], "why", "it uses text made from cards")
        return Unknown(why, hidden[0].origin, m.blind, str)
    m.spend(sum(len(part) for part in parts if type(part) is str))
    return m.apply(lambda *texts: "".join(texts), *parts)


@native("str.join")
def _join(m: State, separator: Value, values: Value) -> Value:
    parts: Sequence[Value] = items(m, values)
    for part in parts:
        kinds = map(type, possible(m, part.support)) if type(part) is Symbol else [type(part)]
        if set(kinds) != {str} and not (
            type(part) is Unknown and (part.kind is str or m.may_ignore(part))
        ):
            return on_copies(str.join, m, separator, values)
    return joined(m, *[piece for part in parts for piece in (separator, part)][1:])


@native("_percent")
def _percent(m: State, template: Value, values: Value) -> Value:
    _require_narrow(template)
    parts = items(m, values) if kind_of(values) == "tuple" else [values]
    if all(type(part) in SCALARS or isinstance(part, Hidden) for part in parts):
        return on_copies(lambda *real: template % real, m, *parts)
    _print(m, values)
    return some_text()


@native("str.format")
def _format(m: State, template: Value, *values: Value, **named: Value) -> Value:
    _require_narrow(template := m.known(template))
    if re.search(r"\{[^}:]*[.\[]", template):
        refuse("a format that reaches into its values")
    if any(type(value) is Box for value in (*values, *named.values())):
        _print(m, *values, *named.values())
        return some_text()
    return on_copies(template.format, m, *values, **named)


native("repr")(lambda m, value: text(m, "r", value))
native("format")(lambda m, value, spec="": text(m, "", value, spec))
native("str")(
    lambda m, value="", *rest: on_copies(str, m, value, *rest) if rest else text(m, "s", value)
)

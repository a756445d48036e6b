"""How a call is spelt in JavaScript."""

from collections.abc import Mapping, Sequence

from parlour.shuffle.languages.description import Dialect, Parameter, ParsedCall, Use
from parlour.shuffle.languages.javascript.trials import TrialWriter

_BOUNDED = {
    "below": "(n) => rand(0, n - 1)",
    "between": "rand",
    "range": "(a, b) => rand(a, b - 1)",
}
_READS_TEXT = frozenset({"charCodeAt", "codePointAt", "createHash"})


class JavaScriptDialect(Dialect):
    length = "{}.length"
    new = "new {}({})"
    bare = "Object.create({}.prototype)"
    flat = "{}.flat()"
    numbers = "[...Array({}).keys()]"
    keeps_built_order = False

    def __init__(self, writer: TrialWriter) -> None:
        self._writer = writer

    def parsed(self, call: str) -> ParsedCall:
        return self._writer.syntax(call).parsed

    def arguments(self, parameters: Sequence[Parameter], values: Sequence[str | None]) -> str:
        texts = [value or "undefined" for value in values]
        while texts[-1:] == ["undefined"]:
            texts.pop()
        return ", ".join(texts)

    def record(self, fields: Mapping[str, str]) -> str:
        parts = (v if step[1:] == v else f"{step[1:]}: {v}" for step, v in fields.items())
        return f"{{ {', '.join(parts)} }}" if fields else "{}"

    def generators(self, parameter: Parameter, calls: Sequence[Use]) -> list[str]:
        methods = {use.path.removeprefix(parameter.name) for use in calls}
        if any(use.arguments or use.how == "wrapped" for use in calls) or len(methods) > 1:
            return []  # only its author knows what it gives
        return [self.record(dict.fromkeys(methods, "rng")) if any(methods) else "rng"]

    def bounded(self, bounds: str) -> str:
        return _BOUNDED[bounds]

    def seeds(self, parameter: Parameter, mentions: frozenset[str]) -> list[str]:
        return ["String(seed)" if mentions & _READS_TEXT else "seed"]

    def made_cards(self, kind: str, arguments: int, cards: int) -> str:
        return f"{self.numbers.format(cards)}.map((n) => new {kind}({', '.join('n' * arguments)}))"

    def fillings(self, path: str) -> list[str]:
        return [f"{path} = deck", f"{path}.splice(0, Infinity, ...deck)"]

"""A call's trials as JavaScript. The real engine and the prover are given the same statements."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from parlour.errors import InputError, Question
from parlour.shuffle.languages.description import BLANK, ParsedCall, Statement, words_of
from parlour.shuffle.languages.engine import DECK, Call, Deck, Plan
from parlour.shuffle.languages.javascript.bodies import nodes_in, path_of, variables_in
from parlour.shuffle.languages.javascript.host import Host, Json

_HOOKS = "{ __deal, __refill, __random, __seed, __look, __keep }"


class _Syntax(NamedTuple):
    """`value` is the last statement's, if it has one."""

    parsed: ParsedCall
    value: str | None
    names: frozenset[str]
    assigned: tuple[str, ...]
    awaits: bool


class TrialWriter:
    """`module` is what the host said of the file, and `used` has every name in it."""

    def __init__(self, host: Host, module: Json, used: frozenset[str], cards: int) -> None:
        self._host, self._module, self._cards_at_load = host, module, cards
        self._outer = {*module["names"], *(name for name in used if len(name) > 1)}
        self._owns_deck = DECK in module["names"]
        self.syntax = cache(self._syntax)

    def request(self, call: Call) -> Json:
        """For `Program.setUp` in the engine."""
        values, origin, as_objects = call.deck
        plain = [value if type(value) in (int, float) else str(value) for value in values]
        code = origin and self._for_the_engine(Call(origin, Deck()), deals=False)
        deck = {"values": plain, "origin": code, "as_objects": as_objects}
        return {"id": self._module["id"], "code": self._for_the_engine(call), "deck": deck}

    def given(self) -> str:
        owners = " ".join(f"function {name}() {{}}" for name in self._module["owners"])
        return f"""
            let __cards = {list(range(self._cards_at_load))}, __dealt, deck, defaultExport;
            const __order = $order, __refill = $refill, __seed = $seed, __random = Math.random;
            const __deal = (own) => {{
              if (own) __refill(own, __cards);
              return deck = __dealt = own ? own : __cards.slice();
            }};
            let swap = (x, y) => $swap(__dealt, x, y), module = {{ exports: {{}} }};
            let exports = module.exports;
            {owners}
            __deal();"""

    def for_the_prover(self, plan: Plan, literals: Sequence[str | None], doubt: str | None) -> str:
        """With a `doubt`, no trial can be followed."""
        if doubt:
            return f"async function __after() {{ return () => $stop({json.dumps(doubt)}); }}"
        call, (values, origin, as_objects) = plan.call, plan.call.deck
        cards, *kept = literals or [None] * (1 + len(call.restored))
        *built, own = (origin or "").split("; ")
        if origin is None:
            cards = json.dumps([{"card": v} for v in values] if as_objects else values, default=str)
        dealing = f"__cards = {cards};" if cards else f"{'; '.join(built)}; __cards = [...{own}];"
        items, pile = [text or "" for text in kept], f"$pile({{0}}, {plan.reading.cards})"
        result = "[await ({0})]" if plan.reading.gives == "outcome" else "__order(await ({0}), {1})"
        body = self._body(call, items, result, "async", pile=pile)
        return f"async function __after() {{ {dealing} {body} }}"

    def _for_the_engine(self, call: Call, *, deals: bool = True) -> str:
        syntax = self.syntax(call.text)
        made = self.syntax(call.setup).parsed.statements[0].assigns
        names = (*[made] * bool(made), *syntax.assigned)
        seen = ", ".join(f'{n}: typeof {n} === "undefined" ? undefined : {n}' for n in names)
        items = [f"__keep({path})" for path in call.restored]
        result = f"[({{0}}), {{1}}, {{{{ {seen} }}}}]"
        body = self._body(
            call, items, result, "async" * syntax.awaits, f"__look({{ {seen} }});", deals
        )
        return f"async ({_HOOKS}) => {{ {body} }}"

    def _body(
        self,
        call: Call,
        items: Sequence[str],
        result: str,
        kind: str,
        look: str = "",
        deals: bool = True,
        pile: str = "{0}",
    ) -> str:
        """It runs the setup, and gives the trial. `result` is a format, for its value and deck."""
        setup, trial = self.syntax(call.setup), self.syntax(call.text)
        takes_deck = setup.parsed.takes_deck or trial.parsed.takes_deck
        own = [name for name in (*setup.assigned, *trial.assigned) if name not in self._outer]
        head = "".join(f"var {name};" for name in own)
        deal, deck = "__deal();", DECK
        if not deals:
            deal = ""
        elif self._owns_deck and takes_deck:
            deal = "let deck = __deal();"
        elif self._owns_deck and self._module["takesCards"]:
            head += "const __own = deck;"
            deal = f"{'deck = ' * self._can_set(DECK)}__deal(__own);"
        elif self._owns_deck:
            deal, deck = "const __fresh = __deal();", "__fresh"
        if call.setup:
            lasting = re.sub(r"^(const|let)\b", "var", call.setup)
            head += f"{{ {deal} {_drawing(setup)} {lasting}\n}}"
        for at, (path, copy) in enumerate(zip(call.restored, items, strict=True)):
            head += f"const __list{at} = {pile.format(path)};"
            head += f"const __items{at} = {copy or f'[...__list{at}]'};"
            deal += f"__refill(__list{at}, __items{at}, true);"
            deal += f"{path} = __list{at};" * self._can_set(path)
        texts = [statement.text for statement in trial.parsed.statements]
        steps = "".join(f"{look} {text};\n" for text in texts[: len(texts) - bool(trial.value)])
        end = (
            f"{look * bool(trial.value)} return {result.format(trial.value or 'undefined', deck)};"
        )
        return f"{head} return {kind} () => {{ {deal} {_drawing(trial)} {{ {steps} {end} }} }};"

    def _can_set(self, path: str) -> bool:
        return path not in self._module["constants"]

    def _syntax(self, text: str) -> _Syntax:
        try:
            tree = self._host.parse_own(text)
        except InputError as error:
            is_blank = f"{BLANK})" in text or f"{BLANK}," in text
            reason = "it needs a value in place of the dots" if is_blank else error.message
            raise Question(f"the call cannot be read: {reason}") from None
        body = [node for node in tree["body"] if node["type"] != "EmptyStatement"]
        nodes, variables = list(nodes_in(tree)), variables_in(tree)
        targets = [n["left"] for n in nodes if n["type"] == "AssignmentExpression"]
        declared = {n["id"].get("name") for n in nodes if n["type"] == "VariableDeclarator"}
        assigned = {target.get("name") for target in targets} - {
            None,
            DECK,
            "rng",
            "seed",
            *declared,
        }
        last = body[-1].get("expression") if body else None
        owners = [n["object"] for n in nodes if n["type"] == "MemberExpression"]
        # The module's own `deck` is meant by `deck = …`, by `deck.deal()`, and at the end.
        own = [last, *targets, *(() if DECK in self._module["lists"] else owners)] * self._owns_deck
        reads = [node for node in variables if node["name"] == DECK]
        is_set = self._owns_deck and any(target.get("name") == DECK for target in targets)
        takes_deck = not is_set and any(all(read is not node for node in own) for read in reads)
        statements = tuple(self._statement(text, node) for node in body)
        return _Syntax(
            ParsedCall(statements or (Statement(""),), takes_deck),
            statements[-1].text if last and not statements[-1].makes else None,
            frozenset(node["name"] for node in variables),
            tuple(sorted(map(str, assigned))),
            "await" in words_of(text),
        )

    def _statement(self, text: str, node: Json) -> Statement:
        found = Statement(text[node["start"] : node["end"]].rstrip("; "))
        match node:
            case {"expression": {"operator": "=", "left": {"name": name}, "right": value}} | {
                "declarations": [{"id": {"name": name}, "init": dict(value)}]
            }:
                is_bare = path_of(value.get("callee")) == "Object.create"
                is_new = is_bare or value["type"] in ("NewExpression", "ObjectExpression")
                return found if name == DECK else found._replace(assigns=name, is_new=is_new)
        return found._replace(is_path=bool(path_of(node.get("expression"))))


def _drawing(syntax: _Syntax) -> str:
    rng, seed = "rng" in syntax.names, "seed" in syntax.names
    return "let rng = __random;" * rng + "let seed = __seed();" * seed

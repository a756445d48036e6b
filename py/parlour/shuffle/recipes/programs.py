"""For each language, a program that calls the user's function and prints one order a line."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from parlour.shuffle.limits import CARDS, TRIALS
from parlour.shuffle.recipes.functions import Function, shuffle_in

_NUMBER = re.compile(r"\b(?:unsigned |const )*(?:u?int\d+_t|size_t|int|long|short|char|unsigned)\b")
_GENERATOR = re.compile(r"Random|mt19937|engine|minstd|\b(?:URB?G|RNG|Rng|Gen\w*)\b")
_PLAIN_CARDS = re.compile(rf"{_NUMBER.pattern}|\b(?:[A-Z]|Integer|[Ss]tring|void)\b")
_PLAIN_NAME = re.compile(r"(?!deals\.)\w[\w.+-]*\.\w+", re.ASCII | re.IGNORECASE)  # safe in a shell
_OWNER = "Cards"
_ANY = f"""\
repeat {TRIALS} times:
  deck = the numbers 0 to {CARDS - 1}, in order
  call your shuffle on deck
  print deck on one line, with spaces between the cards
"""


class Recipe(NamedTuple):
    sentence: str
    steps: str
    code: str
    command: str  # that prints the log


class _Program(NamedTuple):
    file: str
    head: list[str]
    deal: list[str]  # the body of its loop
    command: str


def recipe_in(language: str, code: str, file: str) -> Recipe:
    """`code` has no comments or strings. `file` is the name of its file, if that is known."""
    sentence = f"This is {language}. Parlour cannot run it, but can judge a log of its shuffles."
    if language not in _PROGRAMS:
        return Recipe(sentence, f"Write these lines in {language}:", _ANY, "./your-program")
    (suffix, write), function, steps = _PROGRAMS[language], shuffle_in(code), []
    public = re.search(r"^public (?:\w+ )*class (\w+)", code, re.MULTILINE)
    needed = f"{public[1]}.java" if public and language == "Java" else file
    if file != needed or not _PLAIN_NAME.fullmatch(file):
        file = needed if file != needed else (function.owner or _OWNER) + suffix
        steps.append(f"Save your code as {file}.")
    if language in ("Java", "C#") and not function.owner:
        steps.append(f"Put it in a class named {_OWNER}.")
    is_public = language != "C#" or function.has("public") or function.has("internal")
    if function.has("private") or not is_public:
        steps.append(f"Make {function.name} public.")
    if not (function.deck or function.gives_deck):
        steps.append(f"Below, print the cards that {function.name} shuffles in place of deck.")
    elif not _PLAIN_CARDS.search(function.deck or function.before):
        steps.append("Below, fill deck with your own cards, and print a name for each.")
    program = write(function, code, file)
    steps.append(f"Save these lines beside it as {program.file}:")
    return Recipe(sentence, " ".join(steps), _text(program), program.command)


def _text(program: _Program) -> str:
    """The lines, indented, with every brace closed."""
    lines, depth = [], 0
    for line in (*program.head, f"for (int deal = 0; deal < {TRIALS}; deal++) {{", *program.deal):
        lines.append("  " * depth + line)
        depth += line.endswith("{")
    return "\n".join([*lines, *("  " * level + "}" for level in reversed(range(depth))), ""])


def _call(function: Function, static: str, declare: str) -> tuple[str, str]:
    """The statement that shuffles, and the variable that then holds the order.

    Each parameter gets the deck, a generator, a seed or a size, as its type and name ask.
    """

    def argument(parameter: str) -> str:
        if parameter == function.deck:
            return "ref deck" if parameter.startswith("ref ") else "deck"
        if _GENERATOR.search(parameter):
            return "rng"
        if "void" in (function.deck or "") and re.search(r" (?:\w*size|width)$", parameter):
            return "sizeof deck[0]"
        return "deal" if "seed" in parameter.lower() else str(CARDS)

    arguments = ", ".join(argument(one) for one in function.parameters if "=" not in one)
    call = f"{'shuffler.' if _needs_object(function) else static}{function.name}({arguments});"
    return (f"{declare}order = {call}", "order") if function.gives_deck else (call, "deck")


def _needs_object(function: Function) -> bool:
    return bool(function.owner) and not function.has("static")


def _c(function: Function, _: str, file: str, *, is_plus: bool = False) -> _Program:
    listed = function.deck or function.before
    number = _NUMBER.search(listed.partition("[")[0])
    card = number[0].replace("const ", "") if number else "int"
    kind = next((name for name in ("array", "deque", "vector") if f"{name}<" in listed), "vector")
    if re.search(r"\[|\*", listed):
        deck = f"{card} deck[{CARDS}];"
    elif kind == "array":
        deck = f"std::array<{card}, {CARDS}> deck;"
    else:
        deck = f"std::{kind}<{card}> deck({CARDS});"
    owner = f"{function.owner}::" * bool(function.owner)
    call, order = _call(function, owner, "auto " if is_plus else f"const {card} *")
    headers = ("cstdio", "random", kind) if is_plus else ("stdio.h", "stdlib.h")
    head = [f"#include <{header}>" for header in headers]
    head += ["#define main your_main", f'#include "{file}"', "#undef main", "", "int main(void) {"]
    head += ["std::mt19937 rng(1);"] * ("rng" in call)
    head += [f"{function.owner} shuffler;"] * _needs_object(function)
    each = f"for (int at = 0; at < {CARDS}; at++)"
    show = f'{each} printf("%d ", (int) {order}[at]);'
    own, compiler = ("deals.cpp", "c++") if is_plus else ("deals.c", "cc")
    deal = [deck, f"{each} deck[at] = at;", call, show, 'printf("\\n");']
    return _Program(own, head, deal, f"{compiler} {own} -o deals -lm && ./deals")


def _java(function: Function, code: str, file: str) -> _Program:
    listed = function.deck or "int[]"
    card = "String" if "String" in listed else "Integer"
    cards = f"IntStream.range(0, {CARDS})"
    objects = cards + (".mapToObj(String::valueOf)" if card == "String" else ".boxed()")
    if "List" in listed:
        kind = "LinkedList" if "Linked" in listed else "ArrayList"
        cards = f"{objects}.collect(Collectors.toCollection({kind}::new))"
    elif re.search(r"\bint\b", listed):
        cards += ".toArray()"
    else:
        cards = f"{objects}.toArray({card}[]::new)"
    call, order = _call(function, f"{function.owner or _OWNER}.", "var ")
    is_list = "List" in (function.before if function.gives_deck else listed)
    is_secure = "SecureRandom" in "".join(function.parameters)
    package = re.search(r"^package ([\w.]+);", code, re.MULTILINE)
    head = [*([package[0]] if package else []), "import java.util.*;", "import java.util.stream.*;"]
    head += [
        "",
        "public class Deals {",
        "public static void main(String[] args) throws Exception {",
    ]
    head += _objects(function, call, "java.security.SecureRandom()" if is_secure else "Random(1)")
    show = f"System.out.println({order if is_list else f'Arrays.toString({order})'});"
    command = f"javac -d . {file} Deals.java && java {f'{package[1]}.' if package else ''}Deals"
    return _Program("Deals.java", head, [f"var deck = {cards};", call, show], command)


def _c_sharp(function: Function, code: str, file: str) -> _Program:
    """The compiler is csc, since Mono's mcs gets a swap of tuples wrong and loses cards."""
    listed = function.deck or "int[]"
    cards = f"Enumerable.Range(0, {CARDS})" + ".Select(n => n.ToString())" * ("string" in listed)
    cards += ".ToList()" if "List<" in listed else ".ToArray()"
    call, order = _call(function, f"{function.owner or _OWNER}.", "var ")
    space = re.search(r"^ *namespace ([\w.]+)", code, re.MULTILINE)
    head = ["using System;", "using System.Linq;", *([f"using {space[1]};"] if space else []), ""]
    head += ["static class Deals {", "static void Main() {", *_objects(function, call, "Random(1)")]
    deal = [f"var deck = {cards};", call, f'Console.WriteLine(string.Join(" ", {order}));']
    command = f"csc -nologo -main:Deals Deals.cs {file} && mono Deals.exe"
    return _Program("Deals.cs", head, deal, command)


def _objects(function: Function, call: str, generator: str) -> list[str]:
    shuffler = [f"var shuffler = new {function.owner}();"] * _needs_object(function)
    return [f"var rng = new {generator};"] * ("rng" in call) + shuffler


_PROGRAMS: dict[str, tuple[str, Callable[[Function, str, str], _Program]]] = {
    "C": (".c", _c),
    "C++": (".cpp", partial(_c, is_plus=True)),
    "Java": (".java", _java),
    "C#": (".cs", _c_sharp),
}

"""The prover's JavaScript against node's: it gives the same value, or it stops."""

import json
import random
import re
import subprocess

import pytest

from parlour._steps import finish
from parlour.shuffle.prover.machine.state import Budget, Mode
from parlour.shuffle.prover.machine.values import Unsupported
from parlour.shuffle.prover.search.loaded import load as load_in_model

# The value is shown by the code itself, so both sides take the same route to text.
SHOW = """
const show = (v) => !Array.isArray(v) ? typeof v + ":" + v
  : "[" + Array.from(v, (item, at) => (at in v ? show(item) : "hole")).join() + "]";
"""
# Each gives the value of its last line.
SNIPPETS = """
[7 / 2, -7 % 3, 2 ** 53 + 1 === 2 ** 53, 0.1 + 0.2, 5 % 0, 1e21 > 2 ** 69, 2 ** -2]
[2 ** 31 | 0, -1 >>> 0, 1 << 33, -5.9 | 0, ~~-5.9, 2 ** 32 + 5 >> 1, NaN | 0, ~5]
[Math.round(-2.5), Math.round(2.5), Math.round(0.49999999999999994), Math.ceil(1.2), Math.max()]
[Math.imul(0x85ebca6b, 0xc2b2ae35), 0x7fffffff * 0x7fffffff % 1000, Math.clz32(9)]
["1" + 1, "3" * "4", "a" < "B", "10" < "9", "10" < 9, null + 1, undefined + 1, +"", "7" - 0]
[null == 0, null >= 0, "1" == 1, true == 1, null == undefined, NaN != NaN, 1 === true]
["🂡".length, [..."a🂡"].length, "a b".split(" "), "abc"[5], "abc".slice(-2), parseInt("12px")]
[String((2n ** 64n + 5n) % 7n), String(-7n / 2n), Number(3n), 1n < 2, typeof 1n]
const a = [1, 2, 3]; a[5] = 9; a.length = 7; delete a[0]; return [a, a[-1], a[1.5], a["1"], a[9]]
const a = [0, 1, 2, 3, 4]; return [a.splice(-2), a.splice(9, 1), a.splice(1.9, 1, 7, 8), a.splice(), a]
const a = [0, 1, 2]; return [a.splice(undefined, 1), a.splice(0, undefined), a.splice(0, -1), a]
const a = [3, 1]; return [a.push(4, 5), a.shift(), a.unshift(0), a.pop(), a.slice(-1), [].pop(), a]
[[1, , 3].map((x) => x * 2), [1, , 3].filter(() => true), [...[1, , 3]], Array(2).concat(1, [2])]
[[1, 2, 3].reduce((s, x, i) => s * x + i), [1, 2].reduceRight((s, x) => s + x, ""), [[1], 2].flat()]
[[10, 9, 1].sort(), [5, 1, 4, 2, 3].sort((a, b) => b - a), [1, 2, 3, 4].toSorted((a, b) => a % 2 - b % 2)]
[[1, 2].indexOf("1"), [1, 2].includes(2), [4, 5].findIndex((x) => x > 4), [4].at(-1), Array(3).fill(1, 1)]
const a = [1, 2, 3]; let n = 0; a.forEach(() => { n++; a.pop(); }); for (const x of a) n += x; return n
const a = [1, 2]; let i = 0; a[i++] = a[i++] + i; [a[0], a[1]] = [a[1], a[0]]; return [a, i]
let i = 0; const a = [5, 6, 7]; [i, a[i]] = [2, 9]; return a
const [a, , b = 4, ...c] = [1, 2, undefined, 5]; const { x, y: z = 2, ...r } = { x: 1, w: 3 }; return [a, b, c, x, z, r.w, r.x]
const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i); for (var j = 0; j < 2; j++) fs.push(() => j); return fs.map((f) => f())
let n = ""; out: for (let i = 0; i < 3; i++) { for (const j in [7, 8]) { if (j == i) continue out; if (i > 1) break out; n += j; } } return n
let n = 0; for (const x of [1, 2, 5]) switch (x) { case 1: n += 1; default: n += 10; break; case 2: n += 100; } return n
let n = 0; do { n++; continue; } while (n < 3); return [n, f(), v]; function f() { return 1; } var v = 2
const o = { b: 1, 2: 1, a: 1, 1: 1, get c() { return this.b; } }; return [Object.keys(o), o.c, o.z?.y.x, "a" in o]
class A { n = 1; static s = 2; #p = 3; f() { return this.#p; } } class B extends A { m = this.n + 1; f() { return super.f() + 1; } } const b = new B(); return [b.m, b.f(), B.s, b instanceof A]
function A(x) { this.x = x; } A.prototype.f = function () { return arguments.length + this.x; }; return [new A(1).f(0, 0), A.prototype.f.call({ x: 5 })]
const s = new Set([1, 1, "1"]); const m = new Map([[1, 2]]); m.set(1, 3).set(0, 0); return [[...s], s.delete(1), s.size, [...m], m.get(9)]
const t = new Uint8Array([300, -1]); t[5] = 1; t[0] += 250.7; return [[...t], [...new Int8Array([200])], t.length]
class Q extends Array { n = 1; f() { [this[0], this[1]] = [this[1], this[0]]; return this.reverse().n; } } const q = new Q(); q.push(1, 2, 3); return [q.f(), q.length, [...q], q.slice(1), Array.isArray(q), 2 in q]
function* g() { yield 1; yield 2; } return [[...g()], Array.from({ length: 2 }, (_, i) => i), [...[4].entries()]]
let a = null; a ??= 2; a &&= a + 1; a ||= 9; try { throw 4; } catch (e) { a += e; } finally { a++; } return a
""".strip().splitlines()
UNMODELLED = """
1 / 0
Object.is(0 * -1, 0)
eval("1")
(Math.floor = () => 1, 1)
(Array.prototype.push = () => 1, 1)
(globalThis.isNaN = 1, 1)
new Proxy({}, {}).x
const a = []; a[-1] = 1; return a
const a = Object.freeze([1]); a[0] = 2; return a
let n = 0; `${{ toString() { n++; return ""; } }}`; return n
({ valueOf: () => 1 }) + 1
let n = 0; [1].forEach(async () => { await 0; n++; }); return n
try { null.x; } catch {} return 1
function f(a) { a = 2; return arguments[0]; } return f(1)
const s = new Set([1]); for (const x of s) if (x < 3) s.add(x + 1); return s.size
""".strip().splitlines()
ATOMS = "0 1 -1 2.5 -7 31 32 4294967296 2147483648 9007199254740992 1e300 NaN null undefined true"
ATOMS += " '' '3' 'a' [] [0,1,2] ({a:1}) x y"
SHAPES = [
    f"(@ {sign} @)"
    for sign in [
        "+",
        "-",
        "*",
        "/",
        "%",
        "**",
        "&",
        "|",
        "^",
        "<<",
        ">>",
        ">>>",
        "<",
        ">=",
        "==",
        "===",
        "&&",
        "||",
        "??",
    ]
]
SHAPES += [
    "(-@)",
    "(~@)",
    "(!@)",
    "(x=@)",
    "(x+=@)",
    "(x++)",
    "y[@]",
    "(y[@]=@)",
    "(@?@:@)",
    "[@,...y]",
    "(@).length",
]
SHAPES += [f"Math.{name}(@)" for name in ("floor", "round", "ceil", "trunc", "abs")]
SHAPES += [f"y.{name}(@,@)" for name in ("splice", "slice", "fill", "concat", "push")]
SHAPES += [
    "y.indexOf(@)",
    "y.at(@)",
    "Math.min(@,@)",
    "parseInt(@)",
    "y.map(v=>@)",
    "y.sort((p,q)=>q-p)",
]


def program(snippet):
    body = snippet if re.search(r"(^|[;}] )return ", snippet) else f"return {snippet}"
    return f"{SHOW} function run() {{ {body} }}"


def in_node(snippets):
    """Each snippet's value, or None if it throws."""
    script = """
    const tried = (code) => { try { return new Function(code + "; return show(run())")(); } catch {} };
    console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0)).map(tried)));"""
    given = json.dumps(list(map(program, snippets)))
    return json.loads(subprocess.check_output(["node", "-e", script], input=given.encode()))


@pytest.fixture(scope="module")
def in_model(load):
    harness = load("function go(a) { return a.sort(() => Math.random() - 0.5); }", 2, "go(deck)")
    go = "function go() { return [show(run()), 'end']; }"

    def value(snippet):
        """The snippet's value, or None if the proof stops."""
        try:
            loaded = finish(load_in_model(harness.edited(program(snippet) + go).subject()))
            state = loaded.start(Mode.EXACT, Budget(100_000))
            finish(state.advance())
        except Unsupported:
            return None
        text = state.read(state.result)[0]
        return text if isinstance(text, str) else None

    return value


@pytest.mark.slow
def test_the_language_is_modelled_as_node_runs_it(in_model):
    expected = in_node(SNIPPETS)
    assert None not in expected
    assert {code: in_model(code) for code in SNIPPETS} == dict(zip(SNIPPETS, expected, strict=True))


def test_what_is_not_modelled_stops_the_proof(in_model):
    assert [snippet for snippet in UNMODELLED if in_model(snippet) is not None] == []


def expression(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return f"({chance.choice(ATOMS.split())})"
    return re.sub("@", lambda _: expression(chance, depth - 1), chance.choice(SHAPES))


@pytest.mark.slow
def test_random_expressions_give_the_value_that_node_gives_or_stop(in_model):
    chance = random.Random(1)
    start = "let x = 3, y = [4, 5, 6]; return"
    snippets = [f"{start} [{expression(chance, 2)}, x, y]" for _ in range(200)]
    values = list(zip(snippets, map(in_model, snippets), in_node(snippets), strict=True))
    assert [row for row in values if row[1] not in (None, row[2])] == []
    assert sum(modelled is not None for _, modelled, _ in values) > 100

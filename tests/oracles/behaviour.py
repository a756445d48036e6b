"""What a program does besides ordering cards, from running it in the real engine.

It shares no code with the product. A probe is an expression that gives a list of facts; what a
program does is the facts of each probe over many runs, or None where a run fails. In a probe,
`deal(n)` is a new deck, and `watch(f, n)` gives the facts about `f(deal(n))`. behaviour.js does the
same for JavaScript.
"""

import builtins
import json
import random
import secrets
import subprocess
from pathlib import Path

RUNS = 60


class Spy:
    """A module or a generator that notes its name whenever it is called on."""

    def __init__(self, name, real, used):
        self._name, self._real, self._used = name, real, used

    def __getattr__(self, name):
        member = getattr(self._real, name)
        if name == "Random":
            return lambda *seed: Spy("its own", member(*seed), self._used)

        def noted(*arguments, **keywords):
            self._used.add(self._name)
            return member(*arguments, **keywords)

        return noted


def python_behaviour(source, probes):
    used = set()
    modules = {"random": random.Random(1), "secrets": secrets}
    modules["random"].Random = random.Random
    spies = {name: Spy(name, module, used) for name, module in modules.items()}

    def watch(shuffle, size):
        used.clear()
        deck = list(range(size))
        result = shuffle(deck)
        facts = [type(result).__name__, result is deck, sorted(result or []), sorted(deck)]
        changed = ["changes its input"] * (deck != sorted(deck))
        return [facts, *changed, *used] if size > 5 else [facts]

    def load(name, *rest):
        return spies.get(name) or __import__(name, *rest)

    names = {"__builtins__": {**vars(builtins), "__import__": load}, "__name__": "game"}
    names |= {"deal": lambda size: list(range(size)), "watch": watch}
    names["given"] = Spy("the one given", random.Random(2), used)
    exec(source, names)

    def facts(probe):
        try:
            return sorted({repr(fact) for _ in range(RUNS) for fact in eval(probe, names)})
        except Exception:
            return None

    return list(map(facts, probes))


def behaviours(language, programs):
    """For each (source, probes), the facts of each probe."""
    if language == "python":
        return [python_behaviour(*program) for program in programs]
    request = json.dumps({"programs": programs, "runs": RUNS})
    command = ["node", Path(__file__).with_suffix(".js")]
    return json.loads(subprocess.check_output(command, input=request, text=True, timeout=120))


def harms(probes, before, after):
    """Each probe that ran before, and now gives other facts."""
    pairs = zip(probes, before, after, strict=True)
    return [f"{probe}: {old} became {new}" for probe, old, new in pairs if old not in (None, new)]

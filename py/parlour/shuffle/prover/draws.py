"""What the evidence proves of code that gives one outcome, or several cards of a list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb, prod
from typing import TypeAlias

from parlour.shuffle.decks import natural
from parlour.shuffle.prover import sentences
from parlour.shuffle.prover.counting import Argument, argument
from parlour.shuffle.prover.evidence import DISAGREES, NEGLIGIBLE, Evidence, Replayed
from parlour.shuffle.prover.machine.values import Hidden, Marker
from parlour.shuffle.prover.result import Proof, Stop
from parlour.shuffle.prover.search.enumeration import Ending
from parlour.shuffle.prover.search.loaded import Label

Names: TypeAlias = dict[Label, str]
Result: TypeAlias = tuple[str, ...]  # the names that one trial gives, sorted

_UNNAMED = Stop(None, "it cannot tell which item each of the results is")
_NOT_THE_LIST = Stop(None, "what it draws from is not the list, each card once")
_SIMPLE_DENOMINATOR = 10**9


def own_name(found: Evidence, label: Label) -> str | None:
    """A whole number or a text needs no replay to tell which item it is."""
    reading = found.subject.reading
    match label:
        case int() if reading.gives == "outcome" and not reading.names:
            return str(label)
        case int(value) | (type(), str(value)) if str(value) in found.fair:
            return str(value)
    return None


def proved(found: Evidence, replays: Sequence[Replayed]) -> tuple[Proof, Argument | None]:
    """The proof, and the argument for any bias."""
    if _is_hidden((*(found.endings or ()), *(run.order for run in found.runs))):
        return found.nothing(found.stopped or _UNNAMED), None
    names = _names(found, replays)
    if names is None:
        return found.nothing(DISAGREES), None
    proof = replace(found.nothing(), expected=found.fair or None)
    try:
        if found.endings is not None:
            proof = _enumerated(found, proof, found.endings, names)
        elif found.chain:
            proof = _chained(found, proof, [names[label] for label in found.chain.start])
    except KeyError:
        proof = found.nothing(_UNNAMED)
    if proof.uniform is False:
        return proof, Argument(proof.method or "", proof.claim)
    if proof.uniform or not (why := argument(found, replays, is_measured=False)):
        return proof, None
    claim = why.headline or why.claim
    return replace(proof, uniform=False, claim=claim, method=why.method, stopped=None), why


def _is_hidden(label: Label) -> bool:
    return label is Hidden or (type(label) is tuple and any(map(_is_hidden, label)))


def _names(found: Evidence, replays: Sequence[Replayed]) -> Names | None:
    """Which item each label is; None unless every replay is as predicted."""
    reading = found.subject.reading
    labels = {*(found.chain.start if found.chain else ())}
    labels.update(*filter(None, [*(found.endings or ()), *(run.order for run in found.runs)]))
    names = {label: name for label in labels if (name := own_name(found, label)) is not None}
    for run, replayed in zip(found.runs, replays, strict=True):
        if isinstance(replayed, Marker):
            return None
        if replayed is None:
            if run.order and len(set(run.order)) == len(run.order) == reading.drawn:
                return None
            continue
        given = [replayed] if isinstance(replayed, str) else map(reading.name_of, replayed)
        if run.is_jumbled:
            if Counter(map(names.get, run.order or ())) != Counter(given):
                return None
            continue
        pairs = list(zip(run.order or (), given, strict=False))
        if len(pairs) != reading.drawn or any(names.setdefault(*p) != p[1] for p in pairs):
            return None
    predictions = zip(found.predicted, found.traces, strict=False) if found.chain else ()
    is_as_predicted = all(Counter(told) == Counter(run.order) for told, run in predictions)
    return names if is_as_predicted else None


def _enumerated(
    found: Evidence, proof: Proof, endings: dict[Ending, Fraction], names: Names
) -> Proof:
    reading = found.subject.reading
    results: defaultdict[Result, Fraction] = defaultdict(Fraction)
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    for labels, chance in endings.items():
        result = tuple(sorted(names[label] for label in labels or ()))
        if len(result) == reading.drawn and (reading.drawn == 1 or _fair_share(found, result)):
            results[result] += chance
            for name in result:
                chances[name] += chance
    unresolved = 1 - sum(endings.values(), Fraction(0))
    broken = 1 - unresolved - sum(results.values())
    proof = replace(proof, method="enumeration", unresolved=unresolved, broken=broken)
    if not unresolved:
        proof = replace(proof, chances=_in_order(found, chances), stopped=None)
    if broken:
        claim = sentences.broken(reading, broken, unresolved)
        return replace(proof, uniform=False, claim=claim, stopped=None)
    if not proof.expected:
        return proof if unresolved else _unjudged(found, proof)
    gaps = (chance - _fair_share(found, result) for result, chance in results.items())
    excess = sum((gap for gap in gaps if gap > 0), Fraction(0))
    proof = replace(proof, total_variation=excess)
    if not unresolved and (not excess or _is_rounding(found, excess)):
        return _fair(found, proof, sentences.EVERY_RUN)
    if not excess:
        return replace(proof, claim=sentences.unsettled(reading, found.outcomes, unresolved))
    likeliest = max(results, key=results.__getitem__)
    otherwise = sentences.likeliest(likeliest, results[likeliest], _fair_share(found, likeliest))
    return _biased(found, proof, otherwise)


def _fair_share(found: Evidence, result: Result) -> Fraction:
    reading = found.subject.reading
    if reading.gives == "outcome":
        return found.fair.get(result[0], Fraction(0))
    each = Fraction(reading.drawn, reading.cards)
    copies = {name: int(found.fair.get(name, 0) / each) for name in result}
    ways = prod(comb(copies[name], taken) for name, taken in Counter(result).items())
    return Fraction(ways, comb(reading.cards, reading.drawn))


def _is_rounding(found: Evidence, distance: Fraction) -> bool:
    """A real draw is taken as ideal, so sums of weights such as 0.1 + 0.2 are too."""
    return distance < NEGLIGIBLE and found.reals == set(found.sources)


def _unjudged(found: Evidence, proof: Proof) -> Proof:
    """The chances, where nothing says what they should be."""
    exact = proof.chances or {}
    simple = {name: p.limit_denominator(_SIMPLE_DENOMINATOR) for name, p in exact.items()}
    moved = sum((abs(simple[name] - chance) for name, chance in exact.items()), Fraction(0))
    if sum(simple.values()) == 1 and _is_rounding(found, moved):
        exact = {name: chance for name, chance in simple.items() if chance}
    return replace(proof, chances=exact, claim=sentences.unjudged(exact))


def _chained(found: Evidence, proof: Proof, start: list[str]) -> Proof:
    reading = found.subject.reading
    if Counter(start) - Counter(map(reading.name_of, range(reading.cards))):
        return found.nothing(_NOT_THE_LIST)
    if found.tie or found.kept is None:
        return proof
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    for name, chance in zip(start, found.kept, strict=True):
        chances[name] += chance
    proof = replace(proof, chances=_in_order(found, chances))
    gaps = (abs(p - found.fair.get(name, 0)) for name, p in (proof.chances or {}).items())
    if (gap := sum(gaps, Fraction(0))) and not _is_rounding(found, gap):
        return _biased(found, replace(proof, method="positions"), "")
    if reading.drawn == 1 and not found.is_mixed:
        return _fair(found, replace(proof, method="positions"), sentences.EVERY_RUN)
    if not found.is_mixed or len(start) < reading.cards:
        return proof
    proof = replace(proof, method="chain", direction=found.direction, unresolved=Fraction(0))
    return _fair(found, proof, sentences.why_fair(proof.steps))


def _in_order(found: Evidence, chances: dict[str, Fraction]) -> dict[str, Fraction]:
    """Those that should come first, whether or not they do."""
    names = [*found.fair, *sorted(chances, key=natural)]
    return {name: chances.get(name, Fraction(0)) for name in names}


def _fair(found: Evidence, proof: Proof, why: str) -> Proof:
    claim = sentences.uniform(found.subject.reading, found.sources, found.results)
    proof = replace(proof, chances=proof.expected, total_variation=Fraction(0), stopped=None)
    return replace(proof, uniform=True, claim=claim, explanation=why)


def _biased(found: Evidence, proof: Proof, otherwise: str) -> Proof:
    reading = found.subject.reading
    clause = sentences.furthest(reading, found.fair, proof.chances or {}) or otherwise
    claim = sentences.biased(reading, clause)
    return replace(proof, uniform=False, claim=claim, measure=clause, stopped=None)

"""The calls of a lesson: a pupil's practice and hand-in, and the teacher's running totals."""

from urllib.parse import urlencode

from parlour._steps import Steps
from parlour.bridge.tournament.sources import entries_in_link, names_in_link, names_of_link
from parlour.bridge.tournament.views import View, rounds_view, strategy_view
from parlour.errors import InputError
from parlour.text import counted, printable, quoted
from parlour.tournament import classics, describe, series
from parlour.tournament.entries import codes
from parlour.tournament.entries.entry import public
from parlour.tournament.entries.spelling import spelling_of
from parlour.tournament.game import RPS, checked_game, listing
from parlour.tournament.match import play_by_hand, replay
from parlour.tournament.named import with_house
from parlour.tournament.numbers import figure, rounded
from parlour.tournament.referee import Referee
from parlour.tournament.results import ranked
from parlour.tournament.rules import ROUNDS, rules_in_link
from parlour.tournament.sentences import amount, terms, versus, winner
from parlour.tournament.strategy import checked, checked_field

MOST_ROUNDS = 30  # of a contest
_PRACTICE_MATCHES = 4


def hand_in(entry: str, name: str, contest: str = "", pupil: str = "", game: str = "rps") -> View:
    """A pupil's code, and a line that adds the strategy to a field under that name."""
    rules = checked_game(game)
    strategy = checked(spelling_of(rules).entry(0, "", entry).strategy or entry, rules)
    return {
        "code": codes.hand_in(strategy, name, contest=contest, pupil=pupil, game=rules),
        "late": f"#/tournament?{urlencode({'name': public(printable(name)), 'entry': strategy})}",
    }


def open_hand_in(h: str | None = None, entry: str = "", name: str = "", contest: str = "") -> View:
    """What a hand-in link holds: a code, or the name and letters. `late` adds it to a contest."""
    if h is None:
        read = spelling_of(RPS).entry(0, public(printable(name)), entry)
        if read.problem or not read.name:
            raise InputError(f"this hand-in is cut off or mistyped: {read.problem or 'no name'}")
        params = {"contest": contest, "name": read.name, "entry": read.strategy}
        late = f"#/tournament?{urlencode({key: each for key, each in params.items() if each})}"
        code = codes.HandIn("", 0, read.strategy, read.name, contest, "")
    elif found := codes.opened(late := h.rstrip(".,;:!?)")):
        code = found
    else:
        raise InputError(codes.DAMAGED)
    game = checked_game(code.game or RPS)
    return {
        "name": public(printable(code.name)),
        "contest": code.contest,
        "game": str(game),
        "strategy": code.strategy,
        "words": describe(code.strategy, game=game),
        "late": late,
    }


def practice(strategy: str, **settings: str) -> View:
    """One strategy against a few classics, by the contest's rules."""
    referee = Referee(rules := rules_in_link(settings))
    mine, game, matches, scores = checked(strategy, rules.game), rules.game, [], []
    for name, theirs, _ in classics(game)[:_PRACTICE_MATCHES]:
        own, other = replay(mine, theirs, referee).points
        outcome = "win" if own > other else "loss" if own < other else "draw"
        words, score = describe(theirs, game=game), versus(own, other)
        matches.append({"name": name, "words": words, "score": score, "outcome": outcome})
        scores.append(own)
    won, drawn, lost = (sum(m["outcome"] == o for m in matches) for o in ("win", "draw", "loss"))
    sentence = f"Your strategy wins {won}, draws {drawn} and loses {lost}."
    if not game.is_constant_sum:
        total = amount(sum(scores), not rules.is_certain(mine))
        sentence = f"Your strategy scores {total} in all. Points decide the contest, not wins."
        matches = [match | {"outcome": ""} for match in matches]
    return {"sentence": sentence, "terms": f"A match has {terms(rules)}.", "matches": matches}


def by_hand(moves: str, game: str = "rps") -> View:
    """A match so far, in which a person has played these letters."""
    played = checked_game(game)
    if len(moves) > ROUNDS or moves.strip(played.moves):
        allowed = f"up to {ROUNDS} moves from {listing(played.moves)}"
        raise InputError(f"a match is {allowed}; found {quoted(moves)}")
    name, strategy, _ = classics(played)[1]
    rounds = play_by_hand(moves, strategy, played)
    own, other = (rounded(sum(each.points[side] for each in rounds)) for side in (0, 1))
    if not rounds:
        sentence = f"Play {counted(ROUNDS, 'round')} against {name}."
    elif not played.is_constant_sum:
        sentence = f"After {counted(len(rounds), 'round')} you have {amount(own, False)}, "
        sentence += f"and they have {figure(other)}."
    elif len(rounds) == ROUNDS:
        verb = "win" if own > other else "lose" if own < other else "draw"
        sentence = f"You {verb} the match, {versus(own, other)}."
    else:
        mine, theirs = rounds[-1].points
        verb = "win" if mine > theirs else "lose" if mine < theirs else "tie"
        sentence = f"You {verb} round {len(rounds)}. It is {versus(own, other)}."
    return {
        "opponent": {"name": name, **strategy_view(strategy, played)},
        "rounds": rounds_view(rounds, played),
        "points": [own, other],
        "sentence": sentence,
        "finished": len(rounds) == ROUNDS,
    }


def totals(rounds: list[dict[str, str]], by_name: bool = False) -> Steps[View]:
    """Each round is its link's `entries` and `names`, with its settings and a `title`."""
    results = yield from _results(rounds)
    rows, notes, has_moved = series.running_totals(results, by_name=by_name)
    leaders = [index for index, row in enumerate(rows) if row.rank == 1]
    is_expected = any(result.is_expected for result in results)
    sentence = winner([row.name for row in rows], leaders, rows[0].total, is_expected)
    return {
        "sentence": f"After {counted(len(results), 'round')}: {sentence}",
        "winners": [rows[index].name for index in leaders],
        "titles": [result.title for result in results],
        "rows": [
            {
                **row._asdict(),
                "points": [None if points is None else figure(points) for points in row.points],
                "total": figure(row.total),
            }
            for row in rows
        ],
        "notes": notes,
        "hasMoved": has_moved,
    }


def export_totals(rounds: list[dict[str, str]], form: str, by_name: bool = False) -> Steps[bytes]:
    results = yield from _results(rounds)
    write = series.totals_as_csv if form == "csv" else series.totals_as_json
    return write(results, series.running_totals(results, by_name=by_name).rows).encode()


def public_names(names: str) -> str:
    """A round's `names` without phone numbers, which the first release kept in them."""
    return names_in_link([public(name) for name in names_of_link(names)])


def _results(rounds: list[dict[str, str]]) -> Steps[list[series.Result]]:
    if not 1 <= len(rounds) <= MOST_ROUNDS:
        raise InputError(f"a contest has from 1 to {MOST_ROUNDS} rounds")
    results = []
    for number, saved in enumerate(rounds, 1):
        title = printable(saved.get("title") or f"Round {number}")
        try:
            if "entries" not in saved:
                raise InputError("no result yet, and so no totals; settle that round, or remove it")
            rules = rules_in_link(saved)
            entries = entries_in_link(saved, spelling_of(rules.game))
            field, names = with_house(
                [entry.strategy or entry.written for entry in entries],
                [public(entry.name) for entry in entries],
                [saved.get("house", "")],
                rules.game,
            )
            found = yield from ranked(checked_field(field, rules.game), names, rules)
        except InputError as error:
            raise InputError(f"{title}: {error.text}") from None
        marks = [entry.pupil for entry in entries] + [""] * (len(field) - len(entries))
        result = series.Result(title, names, found.points, marks, rules.game, found.is_expected)
        results.append(result)
    return results

"""The calls of a lesson: a pupil's practice and hand-in, and the teacher's running totals."""

from urllib.parse import quote

from parlour._steps import Steps
from parlour.bridge.tournament.sources import entries_in_link
from parlour.bridge.tournament.views import View, rounds_view, strategy_view
from parlour.errors import InputError
from parlour.text import counted, printable, quoted
from parlour.tournament import CLASSICS, describe, play, series
from parlour.tournament.entries.cells import Entry, is_signs, without_address
from parlour.tournament.game import RPS
from parlour.tournament.match import play_by_hand
from parlour.tournament.numbers import figure
from parlour.tournament.results import ranked
from parlour.tournament.rules import ROUNDS, rules_in_link
from parlour.tournament.sentences import winner
from parlour.tournament.strategy import checked, checked_field

LONGEST_NAME = 60
MOST_ROUNDS = 30  # of a contest
_SPARRING_PARTNERS = ("Good old rock", "Copycat", "Beat the last move", "Cycle")


def hand_in(entry: str = "", name: str = "") -> View:
    checked_entry = Entry(0, without_address(printable(name)), entry)
    strategy, name = checked_entry.strategy, checked_entry.name
    if not strategy:
        raise InputError(f"this hand-in is cut off or mistyped: {checked_entry.problem}")
    if not name:
        raise InputError("a hand-in needs a name")
    if len(name) > LONGEST_NAME:
        raise InputError(f"a name can have {LONGEST_NAME} characters; this has {len(name):,}")
    return {
        **strategy_view(strategy, RPS),
        "name": name,
        "params": {"entry": strategy, "name": name},
        "late": f"#/tournament?name={quote(name, safe='')}&entry={strategy}",
    }


def practice(strategy: str) -> View:
    """One strategy against a few classics."""
    mine = checked(strategy)
    matches = []
    for name in _SPARRING_PARTNERS:
        own, other = play(mine, CLASSICS[name]).points
        outcome = "win" if own > other else "loss" if own < other else "draw"
        words = describe(CLASSICS[name])
        matches.append(
            {"name": name, "words": words, "score": f"{own}–{other}", "outcome": outcome}
        )
    won, drawn, lost = (sum(m["outcome"] == o for m in matches) for o in ("win", "draw", "loss"))
    sentence = f"Your strategy wins {won}, draws {drawn} and loses {lost}."
    return {"sentence": sentence, "matches": matches}


def by_hand(moves: str) -> View:
    """A match so far, in which a person has played these letters."""
    if len(moves) > ROUNDS or (moves and not is_signs(moves)):
        raise InputError(f"a match is up to {ROUNDS} moves from r, p and s; found {quoted(moves)}")
    name, strategy = "Copycat", CLASSICS["Copycat"]
    rounds = play_by_hand(moves, strategy, RPS)
    own, other = (sum(played.points[side] for played in rounds) for side in (0, 1))
    if len(rounds) == ROUNDS:
        verb = "win" if own > other else "lose" if own < other else "draw"
        sentence = f"You {verb} the match, {own}–{other}."
    elif rounds:
        verb = ("lose", "tie", "win")[int(rounds[-1].points[0])]
        sentence = f"You {verb} round {len(rounds)}. It is {own}–{other}."
    else:
        sentence = f"Play {counted(ROUNDS, 'round')} against {name}."
    return {
        "opponent": {"name": name, **strategy_view(strategy, RPS)},
        "rounds": rounds_view(rounds, RPS),
        "points": [own, other],
        "sentence": sentence,
        "finished": len(rounds) == ROUNDS,
    }


def totals(rounds: list[dict[str, str]]) -> Steps[View]:
    """Each round is its link's `entries` and `names`, with `rounds`, `mistakes` and a `title`."""
    results = yield from _results(rounds)
    rows, notes = series.running_totals(results)
    leaders = [index for index, row in enumerate(rows) if row.rank == 1]
    sentence = winner([row.name for row in rows], leaders, rows[0].total, True)
    return {
        "sentence": f"After {counted(len(results), 'round')}: {sentence}",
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
    }


def export_totals(rounds: list[dict[str, str]], form: str) -> Steps[bytes]:
    results = yield from _results(rounds)
    write = series.totals_as_csv if form == "csv" else series.totals_as_json
    return write([result.title for result in results], series.running_totals(results)[0]).encode()


def _results(rounds: list[dict[str, str]]) -> Steps[list[series.Result]]:
    if not 1 <= len(rounds) <= MOST_ROUNDS:
        raise InputError(f"a contest has from 1 to {MOST_ROUNDS} rounds")
    results = []
    for number, saved in enumerate(rounds, 1):
        title = printable(saved.get("title") or f"Round {number}")
        try:
            entries = entries_in_link(saved.get("entries", ""), saved.get("names", ""))
            field = checked_field([entry.strategy or entry.written for entry in entries])
            found = yield from ranked(field, [""] * len(field), rules_in_link(saved))
        except InputError as error:
            raise InputError(f"{title}: {error.text}") from None
        names = [without_address(entry.name) for entry in entries]
        results.append(series.Result(title, names, found.points))
    return results

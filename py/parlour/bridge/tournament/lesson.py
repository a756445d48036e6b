"""The calls of a lesson: a pupil's practice and hand-in, and the teacher's running totals."""

from urllib.parse import urlencode

from parlour._steps import Steps
from parlour.bridge.tournament.sources import entries_in_link
from parlour.bridge.tournament.views import View, rounds_view, strategy_view
from parlour.errors import InputError
from parlour.text import counted, printable, quoted
from parlour.tournament import CLASSICS, describe, play, series
from parlour.tournament.entries import codes
from parlour.tournament.entries.entry import public
from parlour.tournament.entries.spelling import spelling_of
from parlour.tournament.game import GAMES, RPS, checked_game
from parlour.tournament.match import play_by_hand
from parlour.tournament.numbers import figure
from parlour.tournament.results import ranked
from parlour.tournament.rules import ROUNDS, rules_in_link
from parlour.tournament.sentences import winner
from parlour.tournament.strategy import checked, checked_field

MOST_ROUNDS = 30  # of a contest
_SPARRING_PARTNERS = ("Good old rock", "Copycat", "Beat the last move", "Cycle")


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
    game = GAMES.get(code.game or "rps")
    return {
        "name": public(printable(code.name)),
        "contest": code.contest,
        "game": str(game or ""),  # if it is a preset
        "strategy": code.strategy,
        "words": describe(code.strategy, game=game) if game else "",
        "late": late,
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
    if len(moves) > ROUNDS or (moves and not spelling_of(RPS).is_moves(moves)):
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
            if "entries" not in saved:
                raise InputError("no result yet, and so no totals; settle that round, or remove it")
            rules = rules_in_link(saved)
            entries = entries_in_link(saved, spelling_of(rules.game))
            field = checked_field([e.strategy or e.written for e in entries], rules.game)
            found = yield from ranked(field, [""] * len(field), rules)
        except InputError as error:
            raise InputError(f"{title}: {error.text}") from None
        names = [public(entry.name) for entry in entries]
        results.append(series.Result(title, names, found.points, [e.pupil for e in entries]))
    return results

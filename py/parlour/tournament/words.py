"""Says in words what a strategy does. The words for the moves come from the game."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from parlour.tournament.game import RPS, Game, Move, checked_game, listing
from parlour.tournament.numbers import checked_chance
from parlour.tournament.strategy import UNUSED, Strategy, checked, masked, spelling, states_of

Replies = dict[tuple[Move, Move], Move]  # by one's own last move and the opponent's
Rule = Callable[[Move, Move], Move]


class Verb(NamedTuple):
    """A move, as something that a player does."""

    plays: str
    played: str
    playing: str
    opens: str


def verbs(game: Game) -> list[Verb]:
    return [
        Verb(f"{name}s", f"{stem}ed", f"{stem}ing", f"Opens by {stem}ing")
        if name in ("cooperate", "defect")
        else Verb(f"plays {name}", f"played {name}", f"playing {name}", f"Opens with {name}")
        for name in game.names
        for stem in [name.removesuffix("e")]
    ]


def noun(game: Game) -> str:
    return "sign" if "rock" in game.names else "move"


def describe(strategy: object, *, game: Game | str = RPS, noise: float = 0) -> str:
    """The strategy in a sentence or a few, leaving out letters that only mistakes can reach.

    >>> describe("rrrrrrrrrr"), describe("ddddd", game="dilemma")
    ('Always plays rock.', 'Always defects.')
    """
    game = checked_game(game)
    tidy = checked(strategy, game)
    if spelling(tidy) == "letters":
        return _letters(tidy if checked_chance(noise, "noise") else masked(tidy, game), game)
    return _chances(tidy, game) if spelling(tidy) == "chances" else _states(tidy, game)


def _chances(strategy: Strategy, game: Game) -> str:
    opening, *replies = (f"{float(Fraction(word)) * 100:.3g}%" for word in strategy.split())
    first, second = verbs(game)
    if len(set(strategy.split())) == 1:
        return f"Always {first.plays} with a chance of {opening}."
    return (
        f"{first.opens} with a chance of {opening}. Then it {first.plays} with a chance of "
        f"{replies[0]} if both {first.played}, {replies[1]} if only it did, "
        f"{replies[2]} if only the opponent did, and {replies[3]} if both {second.played}."
    )


def _states(strategy: Strategy, game: Game) -> str:
    words, sentences = verbs(game), ["Starts in state 0."]
    for state, (move, following) in enumerate(states_of(strategy)):
        changes = [
            f"to state {after} if the opponent {verb.played}"
            for after, verb in zip(following, words, strict=True)
            if after != state
        ]
        then = f", and goes {listing(changes, 'or')}" if changes else " for good"
        sentences.append(f"State {state} {words[game.moves.index(move)].plays}{then}.")
    return " ".join(sentences)


def _letters(behaviour: str, game: Game) -> str:
    opening, letters = behaviour[0], behaviour[1:]
    verb, size = verbs(game)[game.moves.index(opening)], len(game.moves)
    replies = {divmod(at, size): game.moves.index(a) for at, a in enumerate(letters) if a != UNUSED}
    if set(behaviour) <= {opening, UNUSED}:
        return f"Always {verb.plays}."
    fixed, by_opponent, by_self = _rules(game)
    if rule := _rule(replies, fixed | by_opponent | by_self):
        return f"{verb.opens}, then always {rule}."
    if size > 3 and letters == letters[:size] * size:
        row = [replies[0, other] for other in range(size)]
        return f"{verb.opens}, then {_spelt_out(row, game)}."
    return " ".join(
        [f"{verb.opens}.", *(_by_outcome(replies, game) or _by_own_move(replies, game))]
    )


def _rules(game: Game) -> tuple[dict[str, Rule], dict[str, Rule], dict[str, Rule]]:
    """Simple ways to reply: with a fixed move, by the opponent's last, and by one's own."""

    def always(move: Move) -> Rule:
        return lambda own, other: move

    theirs, mine = f"the opponent's last {noun(game)}", f"its own last {noun(game)}"
    fixed = {verb.plays: always(move) for move, verb in enumerate(verbs(game))}
    by_opponent: dict[str, Rule] = {f"copies {theirs}": lambda own, other: other}
    by_self: dict[str, Rule] = {f"repeats its own {noun(game)}": lambda own, other: own}
    if game == RPS:
        by_opponent[f"plays what beats {theirs}"] = lambda own, other: (other + 1) % 3
        by_opponent[f"plays what loses to {theirs}"] = lambda own, other: (other + 2) % 3
        by_self[f"plays what beats {mine}"] = lambda own, other: (own + 1) % 3
        by_self[f"plays what loses to {mine}"] = lambda own, other: (own + 2) % 3
    elif len(game.moves) == 2:
        by_opponent[f"does the opposite of {theirs}"] = lambda own, other: 1 - other
        by_self[f"does the opposite of {mine}"] = lambda own, other: 1 - own
    return fixed, by_opponent, by_self


def _rule(replies: Replies, rules: dict[str, Rule]) -> str | None:
    for words, rule in rules.items():
        if all(rule(*situation) == reply for situation, reply in replies.items()):
            return words
    return None


def _by_outcome(replies: Replies, game: Game) -> list[str] | None:
    if game != RPS:
        return None
    fixed, by_opponent, by_self = _rules(game)
    sentences = []
    for outcome, points in (("win", 2), ("tie", 1), ("loss", 0)):
        after = {(a, b): reply for (a, b), reply in replies.items() if game.payoffs[a][b] == points}
        rule = _rule(after, fixed | (by_self if points else by_opponent))
        if rule is None:
            return None
        sentences.append(f"After a {outcome}, {rule}.")
    return sentences


def _by_own_move(replies: Replies, game: Game) -> list[str]:
    fixed, by_opponent, _ = _rules(game)
    sentences = []
    for own in sorted({own for own, _ in replies}):
        row = {at: reply for at, reply in replies.items() if at[0] == own}
        rule = _rule(row, fixed | by_opponent) or _spelt_out(list(row.values()), game)
        sentences.append(f"After {verbs(game)[own].playing}, {rule}.")
    return sentences


def _spelt_out(row: list[Move], game: Game) -> str:
    names, usual = game.names, max(row, key=row.count)
    if row.count(usual) == len(row) - 1:
        other = next(other for other, reply in enumerate(row) if reply != usual)
        exception = f"{names[row[other]]} if the opponent played {names[other]}"
        return f"plays {names[usual]}, or {exception}"
    return "answers " + listing(f"{a} with {names[b]}" for a, b in zip(names, row, strict=True))

"""What would have won, and what would last: the page's deeper questions, answered in words."""

from heapq import nsmallest

from parlour._steps import Steps
from parlour.bridge.tournament.scoreboard import Scoreboard
from parlour.bridge.tournament.views import View, strategy_view
from parlour.tournament import counter, sentences
from parlour.tournament.evolution import evolving
from parlour.tournament.mix import find_mix, in_use
from parlour.tournament.newcomer import find_newcomers, has_counter
from parlour.tournament.numbers import figure
from parlour.tournament.referee import MAX_DIFFERENT, Outcome
from parlour.tournament.sentences import amount, label, listed, percent, versus
from parlour.tournament.strategy import Strategy

_DEFEATS = 5
_NEWCOMERS = 200


def _against_field(scores: Scoreboard, strategy: Strategy) -> Steps[list[Outcome]]:
    different = set(scores.field)
    outcomes = {}
    for done, other in enumerate(different):
        if done % 64 == 0 or len(different) <= MAX_DIFFERENT:  # whose matches may be slow
            yield done / len(different)
        outcomes[other] = scores.referee.outcome(strategy, other)
    return [outcomes[other] for other in scores.field]


def entrant(scores: Scoreboard, index: int) -> Steps[View]:
    """Where one entrant lost its points, who plays like it, and what does best against it."""
    names, standing, number = scores.names, scores.ranking.standing(index), scores.referee.number
    outcomes = yield from _against_field(scores, standing.strategy)
    margins = [each.mine - each.theirs for each in outcomes]
    alike = set(scores.lookalikes(standing.strategy))
    twins = [i for i, other in enumerate(scores.field) if other in alike and i != index]
    return {
        **strategy_view(standing.strategy, scores.rules.game, scores.rules.noise),
        "entry": index + 1,
        "name": label(names, index),
        "sentence": f"{label(names, index)} ranks {standing.rank:,} of {len(outcomes):,}, "
        f"with {amount(standing.points, scores.ranking.is_expected)}.",
        "twins": f"Plays exactly like {listed(names, twins)}." if twins else "",
        "defeats": [
            {
                "entry": other + 1,
                "name": label(names, other),
                "score": versus(number(outcomes[other].mine), number(outcomes[other].theirs)),
            }
            for other in nsmallest(_DEFEATS, range(len(margins)), key=margins.__getitem__)
            if margins[other] < 0
        ],
        **(yield from _counter(scores, standing.strategy)),
    }


def _counter(scores: Scoreboard, strategy: Strategy) -> Steps[View]:
    referee, game = scores.referee, scores.rules.game
    if len(game.moves) == 2:
        reply = (yield from find_newcomers([strategy], referee, self_play=False)).strategies[0]
        words = "takes the most from it of all strategies in letters"
    elif has_counter(strategy, game) and not scores.rules.noise:
        reply, words = counter(strategy, game=game), "wins every round against it"
    else:
        return {"counter": "", "counterWords": ""}
    score = versus(*map(referee.number, referee.outcome(reply, strategy)[:2]))
    return {"counter": reply, "counterWords": f"{words}, {score}."}


def trial(scores: Scoreboard, strategy: Strategy) -> Steps[View]:
    """A newcomer's points and rank; everyone else also gains a match, against it."""
    referee, size = scores.referee, len(scores.field)
    outcomes = yield from _against_field(scores, strategy)
    own = referee.outcome(strategy, strategy).mine if scores.rules.self_play else 0
    total = referee.number(own + sum(each.mine for each in outcomes), size)
    before = zip(scores.ranking.points, outcomes, strict=True)
    gaps = (points + each.theirs - total for points, each in before)
    doubt = 0 if isinstance(total, int) else 1e-11 * referee.span * size  # of rounded totals
    place = f"{1 + sum(gap > doubt for gap in gaps):,} of {size + 1:,}"
    points = amount(total, not scores.rules.is_certain(strategy, *scores.field))
    return {"sentence": f"Added to this field, it would score {points} and rank {place}."}


def newcomer(scores: Scoreboard) -> Steps[View]:
    rules, game = scores.rules, scores.rules.game
    points, strategies = yield from find_newcomers(scores.field, scores.referee, rules.self_play)
    tried = f"the {len(game.moves) ** len(game.slots):,} strategies in letters"
    who = f"{len(strategies):,} of {tried} do." if strategies[1:] else f"Only one of {tried} does."
    scored = amount(points, scores.ranking.is_expected)
    if game.is_constant_sum:
        possible = scores.referee.number(max(game.points) * rules.length * len(scores.field))
        scored = scored if rules.self_play else f"{figure(points)} of {figure(possible)} points"
    return {
        "sentence": f"The best newcomer scores {scored}.",
        "aside": who,
        "count": len(strategies),
        "strategies": [strategy_view(each, game, rules.noise) for each in strategies[:_NEWCOMERS]],
    }


def evolution(scores: Scoreboard, generations: str) -> Steps[View]:
    from parlour.tournament.charts import evolution_chart

    history = yield from evolving(scores.field, scores.referee, generations)
    return evolution_chart(history, scores.names)


def equilibrium(scores: Scoreboard) -> Steps[View]:
    mix = yield from find_mix(scores.field, scores.referee)
    used = in_use(mix)
    return {
        "sentence": sentences.mixed(used, scores.names, scores.rules.game),
        "mix": [
            {
                "name": label(scores.names, index),
                "fraction": "" if scores.ranking.is_expected else str(mix[index]),
                "percent": percent(float(mix[index])),
                "share": float(mix[index] / mix[used[0]]),
            }
            for index in used
        ],
    }

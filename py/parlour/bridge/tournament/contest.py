"""One field of entrants, held in the worker so that the page fetches only what it shows."""

from parlour._steps import Steps
from parlour.bridge.tournament import analysis
from parlour.bridge.tournament.intake import Intake
from parlour.bridge.tournament.scoreboard import ROWS, Scoreboard
from parlour.bridge.tournament.views import View
from parlour.text import folded
from parlour.tournament.entries.entry import public
from parlour.tournament.named import with_house
from parlour.tournament.results import ranked
from parlour.tournament.rules import rules_in_link
from parlour.tournament.strategy import check_size, checked


class Contest:
    """Entrants are numbered from 1 in input order, as in `Standing.entry`."""

    _scores: Scoreboard  # set by `play`, which the page calls before anything below it

    def __init__(self, intake: Intake) -> None:
        self._intake = intake

    def intake(self) -> View:
        """What was understood, whether or not every row was good."""
        return self._intake.view()

    def table(self, start: int = 0, count: int = 50, only: str = "") -> View:
        """Some of the input's rows, good and bad. `only` is `problems` or `leftOut`."""
        return self._intake.table(start, count, only)

    def play(self, rounds: str, mistakes: str, house: str = "", **others: str) -> Steps[View]:
        """The settings are as they stand in a link."""
        self._intake.raise_problems()
        rules = rules_in_link({"rounds": rounds, "mistakes": mistakes, **others})
        roster = self._intake.roster
        field, names = with_house(roster.strategies, roster.names, [house], rules.game)
        check_size(len(field))
        joined = "".join(names)
        if "@" in joined or "＠" in joined:
            names = list(map(public, names))
        ranking = yield from ranked(field, names, rules)
        self._scores = Scoreboard(
            ranking, {folded(e.name) for group in roster.namesakes for e in group}
        )
        return (yield from self._scores.overview()) | {"lastEntry": len(roster.strategies)}

    def rows(self, start: int, search: str, among_all: bool, count: int = ROWS) -> Steps[View]:
        return self._scores.rows(start, search, among_all, count)

    def place(self, entry: int) -> int:
        """The entrant's row in the standings, counting from 0."""
        return self._scores.ranking.order.index(entry - 1)

    def reveal(self) -> View:
        return self._scores.reveal()

    def cross(self, top: int, left: int) -> Steps[View]:
        return self._scores.cross(top, left)

    def match(self, first: int, second: int) -> View:
        return self._scores.match(first - 1, second - 1)

    def entrant(self, entry: int) -> Steps[View]:
        return analysis.entrant(self._scores, entry - 1)

    def trial(self, strategy: str) -> Steps[View]:
        return analysis.trial(self._scores, checked(strategy, self._scores.rules.game))

    def newcomer(self) -> Steps[View]:
        return analysis.newcomer(self._scores)

    def evolution(self, generations: str) -> Steps[View]:
        return analysis.evolution(self._scores, generations)

    def equilibrium(self) -> Steps[View]:
        return analysis.equilibrium(self._scores)

    def export(self, form: str) -> Steps[bytes]:
        from parlour.tournament.report import written

        scores, left_out = self._scores, self._intake.left_out()
        text = yield from written(form, scores.ranking, left_out)
        return text.encode()

    def picture(self, kind: str, view: View) -> bytes:
        """A `cross` or `evolution` view, as an SVG file."""
        from parlour.tournament.charts import cross_table_svg, evolution_svg

        return (cross_table_svg if kind == "cross" else evolution_svg)(view).encode()

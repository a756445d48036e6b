"""One field of entrants, held in the worker so that the page fetches only what it shows."""

from parlour._steps import Steps
from parlour.bridge.tournament import analysis
from parlour.bridge.tournament.intake import Intake, link_of, with_entrant
from parlour.bridge.tournament.scoreboard import Scoreboard
from parlour.bridge.tournament.views import View
from parlour.tournament.noise import checked_noise
from parlour.tournament.results import Ranking, records
from parlour.tournament.strategy import check_size, checked, checked_rounds


class Contest:
    """Entrants are numbered from 1 in input order, as in `Standing.entry`."""

    _scores: Scoreboard  # set by `play`, which the page calls before anything below it

    def __init__(self, intake: Intake) -> None:
        self._intake = intake

    def intake(self) -> View:
        """What was understood, whether or not every row was good."""
        reading = self._intake.reading
        return {
            "text": self._intake.text,
            "summary": reading.summary if reading.strategies else "",
            "notes": reading.all_notes(),
            "warnings": reading.warnings(),
            "columns": reading.columns,
            "sheets": reading.sheets,
            "link": link_of(reading),
        }

    def with_entrant(self, name: str, strategy: str) -> bytes:
        """The input's text with one more entrant, whose name is numbered if it is taken."""
        self._intake.reading.raise_problems()
        taken = set(self._intake.reading.names)
        names = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
        free = next(each for each in names if each not in taken)
        return with_entrant(self._intake, free, checked(strategy)).encode()

    def play(self, rounds: str, mistakes: str) -> Steps[View]:
        """`mistakes` is a percentage."""
        self._intake.reading.raise_problems()
        count = checked_rounds(rounds)
        noise = checked_noise(f"{mistakes.strip().removesuffix('%') or 0}%")
        field, names = self._intake.reading.strategies, self._intake.reading.names
        check_size(len(field))
        found = yield from records(field, count, noise)
        self._scores = Scoreboard(Ranking(field, names, found), count, noise)
        return (yield from self._scores.overview())

    def rows(self, start: int, search: str, among_all: bool) -> Steps[View]:
        return self._scores.rows(start, search, among_all)

    def cross(self, top: int, left: int) -> Steps[View]:
        return self._scores.cross(top, left)

    def match(self, first: int, second: int) -> View:
        return self._scores.match(first - 1, second - 1)

    def entrant(self, entry: int) -> Steps[View]:
        return analysis.entrant(self._scores, entry - 1)

    def trial(self, strategy: str) -> Steps[View]:
        return analysis.trial(self._scores, checked(strategy))

    def newcomer(self) -> Steps[View]:
        return analysis.newcomer(self._scores)

    def evolution(self, generations: str) -> Steps[View]:
        return analysis.evolution(self._scores, generations)

    def equilibrium(self) -> Steps[View]:
        return analysis.equilibrium(self._scores)

    def export(self, form: str) -> Steps[bytes]:
        from parlour.tournament.report import written

        scores = self._scores
        return (yield from written(form, scores.ranking, scores.rounds, scores.noise)).encode()

    def picture(self, kind: str, view: View) -> bytes:
        """A `cross` or `evolution` view, as an SVG file."""
        from parlour.bridge.tournament.pictures import PICTURES

        return PICTURES[kind](view).encode()

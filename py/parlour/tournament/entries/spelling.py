"""What a piece of text is in one game: a strategy, an attempt at one, or a move."""

import re
from functools import lru_cache
from unicodedata import normalize

from parlour.tournament.entries.entry import Entry
from parlour.tournament.game import Game
from parlour.tournament.numbers import NUMBER, exact
from parlour.tournament.strategy import LONGEST_STRATEGY, parse, pattern, tidy

WRAPPING = "\"'`*“”‘’„«»[](){}"

_OTHER_NAMES = {
    "rock": "stein pierre caillou piedra ✊ 👊 🪨",
    "paper": "papier feuille papel ✋ 🖐 📄 📃 📜",
    "scissors": "scissor schere ciseaux ciseau tijeras tijera ✌ ✂",
    "lizard": "echse lézard lagarto 🦎",
    "spock": "🖖",
}
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|&nbsp;|[\U0001f3fb-\U0001f3ff]")  # or skin tones


class Spelling:
    def __init__(self, game: Game) -> None:
        self.game, self.length = game, len(game.slots)
        self.has_chances = len(game.moves) == 2
        self.words = {
            word: letter
            for letter, name in zip(game.moves, map(tidy, game.names), strict=True)
            for word in (name, *_OTHER_NAMES.get(name, "").split())
        }
        self._word = re.compile("|".join(map(re.escape, sorted(self.words, key=len)[::-1])))
        move = f"[{game.moves}]"
        self.tidy_letters = f"{move}{{{self.length}}}"  # as a pattern
        kinds = {"m": game.moves + game.moves.upper(), "0": "0123456789", " ": " ,.-"}
        marks = {ord(sign): ord(mark) for mark, signs in kinds.items() for sign in signs}
        self._to_marks = bytes(marks.get(byte, ord("?")) for byte in range(256))
        self._run = re.compile(rf"(?i){move}(?:{move}{{3}}|\d\d)|\d\W+\d")
        self._states = re.compile(rf"(?:{move}\d{{1,{len(game.moves) + 1}}})+")
        grouped = rf"{move}(?:[\s,.-]{{0,2}}{move}){{{self.length - 1}}}"
        self._among_words = re.compile(rf"(?<![^\W_])(?:{grouped}|{pattern(game).pattern})(?!\w)")

    def entry(self, line: int, name: str, written: str) -> Entry:
        self.rewrite(entry := Entry(line, name, written), written)
        return entry

    def rewrite(self, entry: Entry, written: str) -> None:
        entry.written = written
        entry.strategy, problem = self._parse(written)
        if problem or entry.problem:
            entry.problem = problem

    def _parse(self, cell: str) -> tuple[str, str]:
        letters = self.letters(cell)
        if not self.is_moves(letters):
            return parse(_MARKUP.sub(" ", cell).strip().strip(WRAPPING), self.game)
        return (letters, "") if len(letters) == self.length else parse(letters, self.game)

    def letters(self, cell: str) -> str:
        """The cell as tidy letters; the names and pictures of the moves count as their letters."""
        if self.is_moves(letters := cell.lower()):
            return letters
        letters = tidy(_MARKUP.sub("", normalize("NFKC", cell))).strip(WRAPPING)
        spelt, words = self._word.subn(lambda word: self.words[word[0]], letters)
        # Alone, Pierre and Stein are names.
        return spelt if words > 2 and self.is_moves(spelt) else letters

    def moves(self, cell: str) -> str:
        """A cell with a move or a few, which a form may label twice over: `Rock (r)`."""
        text, words = self._word.subn(lambda word: self.words[word[0]], tidy(cell[:60]))
        letters = self.letters(text.replace("(", "").replace(")", ""))
        letters = letters[0] if words == 1 and len(set(letters)) == 1 else letters
        return letters if self.is_moves(letters) else ""

    def size(self, cell: str) -> int:
        """How many of a strategy's moves or chances this cell holds."""
        chance = exact(cell) if self.has_chances else None
        return len(self.moves(cell)) if chance is None else 0 <= chance <= 1

    def is_moves(self, letters: str) -> bool:
        return bool(letters) and not letters.strip(self.game.moves)

    def is_piece(self, word: str) -> bool:
        """Whether a word may be one group of a strategy that is typed with spaces."""
        is_chance = self.has_chances and re.fullmatch(NUMBER, word)
        return bool(is_chance or self.moves(word) or self._states.fullmatch(word.lower()))

    def is_strategy(self, cell: str) -> bool:
        if not 3 <= len(cell) <= 2 * LONGEST_STRATEGY:
            return False
        if self.is_moves(letters := self.letters(cell)):
            return len(letters) == self.length
        may_be = self._states.fullmatch(letters) or (self.has_chances and not letters[:1].isalpha())
        return bool(may_be and self._parse(cell)[0])

    def is_attempt(self, cell: str) -> bool:
        """Whether this is a strategy or a mistyped one, rather than a name or a heading."""
        cell = cell[: 2 * LONGEST_STRATEGY]
        if self.is_moves(letters := self.letters(cell)):
            return letters != "rps" or cell.strip() == "rps"  # "RPS" is the name of the game
        if self._states.fullmatch(letters):
            return self._moves_in(letters) > 1 or self.is_strategy(cell)
        if self.has_chances and not letters[:1].isalpha():
            words = re.split(r"[\s;,]+", cell.strip(WRAPPING))
            return sum(map(self.size, words)) >= 3 or self.is_strategy(cell)
        enough = max(4, 0.6 * self.length, 0.6 * len(letters))
        return self._moves_in(letters) >= enough and not letters.startswith("respons")

    def is_long_attempt(self, word: str) -> bool:
        """Whether one word is most of a strategy, or all of one."""
        is_long = len(word) > 0.6 * self.length < len(self.letters(word))
        return self.is_attempt(word) if is_long else self.is_strategy(word)

    def may_be_attempt(self, text: str) -> bool:
        """A quick look at a name: whether it has a run of moves, or a move and a state."""
        return self._run.search(text) is not None

    def has_attempt(self, text: str) -> bool:
        """Whether some word is within a slip or two of a strategy's letters."""
        words = text[:LONGEST_STRATEGY].lower().split()
        return any(self._moves_in(w) >= max(4, 0.7 * self.length, len(w) - 2) for w in words)

    def strategy_in(self, text: str) -> str:
        """A whole strategy that stands anywhere in this text, as it is written there."""
        found = [text.rpartition(":")[2], *self._among_words.findall(text.lower())]
        return next(filter(self.is_strategy, found), "").strip()

    def may_hold_strategy(self, text: str) -> bool:
        """A quick look at much text at once, for a strategy's letters or a hand-in."""
        marks = text.encode(errors="replace").translate(self._to_marks)
        marks = marks.replace(b" ", b"") if b" " in marks else marks
        if b"0" in marks and (self.has_chances or b"m000" in marks or "and1n" in text):
            return True
        return (b"m" in marks and b"m" * self.length in marks) or "#" in text

    def _moves_in(self, letters: str) -> int:
        return sum(map(letters.count, self.game.moves))


spelling_of = lru_cache(16)(Spelling)

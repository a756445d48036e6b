"""Every match of a small field at once, a round at a time, with one bit for each match.

A *mask* is a big integer with a bit for each pair of entrants. Two masks hold a sign for every
match: one marks paper, the other scissors, and rock is the rest. A round is then a few dozen ANDs
and ORs, however many matches there are. Points are kept in binary, with a mask for each digit.
"""

from typing import TypeAlias

from parlour._steps import Steps
from parlour.tournament.game import RPS
from parlour.tournament.strategy import Strategy

Signs: TypeAlias = tuple[int, int]  # the masks of paper and of scissors
Digits: TypeAlias = list[int]  # one entrant's points: bit j of digit k is worth 2**k against j

BYTE_ROUNDS = 127  # the most for which a match's points fit in a byte

_BITS_IN_A_BLOCK = 2**17
_ONES = bytes.maketrans(b"01", b"\0\1")
_MARKS = [str.maketrans("rps", "010"), str.maketrans("rps", "001")]


def play_all(field: list[Strategy], rounds: int) -> Steps[list[Digits]]:
    """Each entrant's points against everyone, itself included."""
    size = len(field)
    width = -(-size // 8)  # bytes in one entrant's row of a mask
    height = min(size, max(1, _BITS_IN_A_BLOCK // size))
    everyone = (1 << size) - 1
    letters = "".join(field)
    # For each letter, who has paper there and who has scissors, as strings of 0 and 1.
    marks = [[letters[at::10].translate(mark) for mark in _MARKS] for at in range(10)]
    row_of = {"0": bytes(width), "1": everyone.to_bytes(width)}.__getitem__

    def across(bits: str) -> int:
        return int.from_bytes(int(bits[::-1], 2).to_bytes(width) * height)

    def down(bits: str, top: int) -> int:
        return int.from_bytes(b"".join(map(row_of, bits[top : top + height].ljust(height, "0"))))

    matches, theirs = across("1" * size), [(across(p), across(s)) for p, s in marks]
    found: list[Digits] = []
    for top in range(0, size, height):
        yield top / size
        mine = [(down(p, top), down(s, top)) for p, s in marks]
        digits = [d.to_bytes(width * height) for d in _points(mine, theirs, matches, rounds)]
        starts = range(0, width * min(height, size - top), width)
        found += [[int.from_bytes(digit[at : at + width]) for digit in digits] for at in starts]
    return found


def _points(mine: list[Signs], theirs: list[Signs], matches: int, rounds: int) -> list[int]:
    """The digits of the first side's points, given each side's ten letters."""
    digits = [0] * (2 * rounds).bit_length()
    my_replies, their_replies = mine[1:], [theirs[1 + seen] for seen in RPS.mirror]
    own, other = mine[0], theirs[0]
    for later_rounds in reversed(range(rounds)):
        own_signs, other_signs = ((matches ^ p ^ s, p, s) for p, s in (own, other))
        situations = rr, _, rs, pr, pp, _, _, sp, ss = [
            a & b for a in own_signs for b in other_signs
        ]
        ties, wins = rr | pp | ss, rs | pr | sp
        digits[0], carry = digits[0] ^ ties, digits[0] & ties | wins
        for place in range(1, len(digits)):
            digits[place], carry = digits[place] ^ carry, digits[place] & carry
        if later_rounds:
            own, other = _reply(situations, my_replies), _reply(situations, their_replies)
    return digits


def _reply(situations: list[int], replies: list[Signs]) -> Signs:
    paper = scissors = 0
    for situation, (p, s) in zip(situations, replies, strict=True):
        paper |= situation & p
        scissors |= situation & s
    return paper, scissors


def total(digits: Digits) -> int:
    return sum([digit.bit_count() << place for place, digit in enumerate(digits)])


def above_and_level(digits: Digits, points: int) -> tuple[int, int]:
    """Against how many opponents the entrant took more than these points, and exactly these."""
    above, level = 0, -1
    for place, digit in reversed(list(enumerate(digits))):
        if points >> place & 1:
            level &= digit
        else:
            above, level = above | level & digit, level & ~digit
    return above.bit_count(), level.bit_count()


def by_opponent(digits: Digits, size: int) -> bytes:
    """The points, with a byte for each opponent."""
    spread = (f"{digit:0{size}b}".encode().translate(_ONES) for digit in digits)
    points = sum(int.from_bytes(ones) << place for place, ones in enumerate(spread))
    return points.to_bytes(size, "little")

"""Works out the deck, and how much of it a deal shows, from the deals in a log's head."""

from collections import Counter
from collections.abc import Sequence

from parlour.errors import InputError
from parlour.shuffle.decks import (
    STANDARD,
    is_integer,
    is_joker,
    missing_from_pack,
    natural,
    playing_card,
)
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.columns import (
    NEARLY_ALL,
    Row,
    clashes,
    is_name,
    presence,
    usual_cards,
)
from parlour.shuffle.logs.reading import LogReading
from parlour.shuffle.sampling.orders import listed, shown

_PACK = len(STANDARD)
_USUAL_SHOES = (2, 4, 6, 8)
# The ranks that games leave out of a pack: those of euchre, skat, durak and briscola, among others.
_SHORT_PACKS = ("2345678", "23456789", "234567", "23456", "2345", "89T")


def find_deck(
    deals: Sequence[Row], given: Sequence[str], reading: LogReading, *, varies: bool
) -> tuple[list[str], int]:
    """The deck in its starting order, and the number of cards that most deals show.

    `varies` says that deals may differ in size, as they do when players come and go.
    """
    size = reading.top or Counter(map(len, deals)).most_common(1)[0][0]
    usual = [deal[:size] if reading.top else deal for deal in deals]
    usual = [deal for deal in usual if len(deal) == size or varies] or list(deals)
    seen = Counter({name: times for name, times in presence(usual).items() if is_name(name)})
    whole = usual_cards(usual) if len(usual) > 1 or not given else None
    if given:
        if 2 * sum(seen[name] for name in set(given)) < seen.total():
            example = shown(min(seen.keys() - given))
            raise InputError(f"the log's cards, such as {example}, are not in the starting deck")
        deck = list(given)
    elif whole and not reading.top:
        deck = _whole_deck(whole, reading)
    elif (common := _nearly_whole(seen, len(usual), size)) and reading.cards <= size + 1:
        deck = common
    else:
        deck = _deck_behind(usual, seen, reading)
    if len(set(deck)) < 2:
        raise reading.nothing_found()
    if len(deck) > MAX_CARDS:
        raise InputError(f"the log's deck has {len(deck):,} cards, and the limit is {MAX_CARDS}")
    if reading.cards not in (0, len(deck)):
        raise InputError(f"the log's deck has {len(deck)} cards, not {reading.cards}")
    deck = deck if given else sorted(deck, key=natural)
    if not reading.top and (size >= len(deck) - 1 or (whole and given and 2 * size > len(deck))):
        return deck, len(deck)  # one card short every time is a card lost, not a partial deal
    return deck, min(size, len(deck))


def _whole_deck(cards: list[str], reading: LogReading) -> list[str]:
    """Every deal holds these cards. One that is always doubled, or lost, is still a fault."""
    names = sorted(set(cards))
    missing = _missing(names, len(cards) + 1)
    twins = list(Counter(cards) - Counter(names))
    if reading.cards:
        return cards if reading.cards == len(cards) else _resized(names, reading.cards)
    if len(cards) - len(names) == 1 and not is_joker(twins[0]):
        if len(missing) == 1:
            return names + missing
        if is_integer(twins[0]) or playing_card(twins[0]):
            message = f"every deal holds {shown(twins[0])} twice; how many cards has the deck?"
            raise reading.question(message, "cards", [len(cards), len(names)])
    if not twins:
        _ask_about_gaps(names, reading)
    return cards


def _ask_about_gaps(names: Sequence[str], reading: LogReading) -> None:
    """A pack that lacks a rank is a usual one, such as skat's, or else may be a dealer's fault."""
    missing = missing_from_pack(names)
    ranks = {str(playing_card(name))[0] for name in missing}
    is_usual = len(missing) == 4 * len(ranks) and ranks in map(set, _SHORT_PACKS)
    if missing and 2 * len(missing) < _PACK and not is_usual:
        message = f"no deal holds {listed(missing)}; how many cards has the deck?"
        raise reading.question(message, "cards", [len(names) + len(missing), len(names)])


def _nearly_whole(seen: Counter[str], deals: int, size: int) -> list[str] | None:
    """The deck, if each deal is about as large as it: these are whole deals, and broken."""
    for names in (list(seen), [name for name, times in seen.items() if 2 * times >= deals]):
        if abs(len(names) - size) <= 1 and len(names) > 1:
            return names + _missing(names, size)[: max(0, size - len(names))]
    return None


def _deck_behind(deals: Sequence[Row], seen: Counter[str], reading: LogReading) -> list[str]:
    """The deck from which partial deals came. A card that is never dealt shows only as a gap."""
    is_thorough = seen.total() > 20 * len(seen)
    names = [name for name, times in seen.items() if times > 1 or not is_thorough]
    if len(names) < 2:
        raise InputError("too few different cards are dealt to tell the deck; give the deck")
    if reading.cards:
        return _resized(names, reading.cards)
    if len(names) != _PACK:
        names += _missing(names, len(names) / NEARLY_ALL if is_thorough else MAX_CARDS)
    if is_thorough:
        _ask_about_gaps(names, reading)
    size = min(map(len, deals))
    if clashes(deals) > max(1, min(0.2, size * (size - 1) / len(names) / 20) * len(deals)):
        sizes = (packs * len(names) for packs in _USUAL_SHOES)
        raise reading.question(
            "some deals hold a card twice, and none shows the whole deck; how many cards has it? "
            "If some cards have more copies than others, give the deck itself",
            "cards",
            [cards for cards in sizes if size <= cards <= MAX_CARDS],
        )
    if is_thorough and len(names) == _PACK - 1 and all(map(is_integer, names)):
        message = "only 51 different cards are ever dealt; how many has the deck?"
        raise reading.question(message, "cards", [_PACK, len(names)])
    return names


def _missing(names: Sequence[str], most: float) -> list[str]:
    """The gaps in a run of numbers or a pack of playing cards, if it has at most this many."""
    if not all(map(is_integer, names)):
        missing = missing_from_pack(names)
        ranks, suits = (
            {card[part] for card in map(playing_card, names) if card} for part in (0, 1)
        )
        inside = [m for m in missing if set(playing_card(m) or "") <= ranks | suits]
        return missing if most >= MAX_CARDS and len(ranks) > 9 else inside
    numbers = range(min(map(int, names)), max(map(int, names)) + 1)
    is_short = numbers.stop - numbers.start <= most
    return [str(number) for number in numbers if str(number) not in names] if is_short else []


def _resized(names: list[str], cards: int) -> list[str]:
    """A deck of the size that was asked for: several packs, or one with cards not yet seen."""
    if cards % len(names):
        names = names + (missing_from_pack(names) or _missing(names, cards))
    if cards % len(names) == 0:
        return names * (cards // len(names))
    if all(map(is_integer, names)) and len(names) < cards:
        first = min(1, *map(int, names))
        if first >= 0 and max(map(int, names)) < first + cards < 2 * len(names) + first:
            return list(map(str, range(first, first + cards)))
    return names

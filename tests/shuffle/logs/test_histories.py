"""No card goes unread: a bias in any seat or column is found, and a fair dealer passes."""

import random

import pytest

from parlour.errors import Question
from parlour.shuffle import judge_log
from tests.shuffle.logs.histories import (
    FORMS,
    PLANTS,
    SPELLINGS,
    number_last,
    one_player,
    play,
    site,
    spelling_for,
)
from tests.shuffle.logs.log_shapes import (
    NUMBERS,
    PACK,
    RANKS,
    SHAPES,
    by_suit,
    dotted,
    fair,
    hands,
    seated,
    tidy,
    words,
)


def dressed(seed, plant=None):
    """Every form in turn, in a spelling chosen at random."""
    rng = random.Random(seed)
    write = list(FORMS.values())[seed % len(FORMS)]
    games = list(play(rng, 250, spelling_for(write, rng), plant))
    return games, "".join(map(write, games))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(FORMS)))
def test_every_card_of_a_fair_history_is_read_and_it_passes(seed):
    games, log = dressed(seed)
    report = judge_log(log)
    assert (report.verdict, report.trials, report.cards) == ("no-bias-found", len(games), 52)
    assert report.sample.deal.most == max(2 * len(game.holes) + len(game.board) for game in games)
    assert judge_log(log, reading=report.log_reading).tests == report.tests


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(FORMS) + 3))
def test_a_bias_planted_in_any_seat_never_passes(seed):
    _, log = dressed(seed, list(PLANTS.values())[seed % len(PLANTS)])
    assert judge_log(log).verdict == "biased"


@pytest.mark.parametrize("form", ["a poker site's", "the name after the cards", "indented json"])
def test_the_rigged_player_is_named(form):
    games = play(random.Random(1), 300, SPELLINGS["short"], PLANTS["a rare player"], share=0.6)
    sentence = judge_log("".join(map(FORMS[form], games))).sentence
    assert sentence.startswith('Biased: the hand of "Kit" holds card "As"')


def test_a_player_who_is_always_dealt_a_pair_is_found():
    rng, log = random.Random(1), ""
    for number in range(200):
        rank, deck = rng.choice(RANKS), fair(PACK, rng)
        pair = [card for card in deck if card[0] == rank][:2]
        rest = hands([card for card in deck if card not in pair], [2] * 4)
        seats = fair(list(zip(["Ann", "Bo", "Cy", "Dee", "Eve"], [pair, *rest], strict=True)), rng)
        log += f"Hand {number}\n" + "".join(f"{name}: {words(hand)}\n" for name, hand in seats)
    assert 'the hand of "Ann" holds a pair 200 times' in judge_log(log).sentence


def test_cards_that_players_choose_to_show_are_set_aside():
    report = judge_log("".join(map(one_player, play(random.Random(1), 800, SPELLINGS["short"]))))
    assert report.sentence == "No bias found in 800 deals showing 2 to 7 of 52 cards."
    assert any('player\'s choice (under "shows"' in note for note in report.notes)


def test_a_card_that_one_player_shows_too_often_is_a_question():
    games = play(random.Random(1), 400, SPELLINGS["short"], PLANTS["a player"])
    log = "".join(site(game, sorted(game.holes.keys() - {"Gamma"})[:1]) for game in games)
    with pytest.raises(Question, match='"As" stands under "Gamma shows"') as asked:
        judge_log(log)
    shown, rest = (judge_log(log, reading=reading) for reading in asked.value.candidates)
    assert (shown.verdict, shown.trials) == ("biased", log.count("Gamma: shows"))
    assert rest.trials == 400


@pytest.mark.parametrize("form", ["the board in every row", "sentences"])
def test_a_rigged_river_is_found(form):
    games = play(random.Random(1), 300, SPELLINGS["words"], PLANTS["the river"])
    assert '"Ace of Spades"' in judge_log("".join(map(FORMS[form], games))).sentence


def test_the_number_of_a_deal_may_follow_its_cards():
    games = play(random.Random(1), 200, SPELLINGS["short"], PLANTS["a player"])
    report = judge_log("".join(map(number_last, games)))
    assert (report.trials, report.sentence[:27]) == (200, 'Biased: the hand of "Gamma"')


def test_hole_cards_may_be_sorted():
    games = list(play(random.Random(3), 400, SPELLINGS["short"]))
    for hole in (hole for game in games for hole in game.holes.values()):
        hole.sort(key=lambda card: RANKS.index(card[0]))
    assert judge_log("".join(map(site, games)))


def test_cards_that_are_listed_again_as_they_are_played_are_read_once():
    log = ""
    for held in map(tidy, SHAPES["pbn"].orders(fair, 120)):
        tricks = (f"Trick {n}: {words(trick)}\n" for n, trick in enumerate(zip(*held, strict=True)))
        log += "New deal\n" + seated(held, mark="\n") + "\n" + "".join(tricks)
    assert (
        "No bias found in 120 deals showing 52 cards in four sorted hands"
        in judge_log(log).sentence
    )


def test_a_river_that_repeats_a_card_is_broken():
    games = list(play(random.Random(1), 200, SPELLINGS["short"]))
    at = next(at for at, game in enumerate(games) if at > 100 and len(game.board) == 5)
    games[at].board[4] = games[at].board[0]
    broken = judge_log("".join(map(FORMS["plain"], games))).broken
    assert (broken.trial, broken.doubled) == (at + 1, [games[at].board[0]])


@pytest.mark.parametrize("column", [2, 10, 51])
def test_numbered_headings_give_the_order(column):
    rng, order = random.Random(column), sorted(NUMBERS, key=str)
    deals = [fair(NUMBERS[1:], rng) for _ in range(40)]
    rows = [[[*deal[:column], 0, *deal[column:]][at] for at in order] for deal in deals]
    log = "\n".join(words(row, ",") for row in [[f"c{at}" for at in order], *rows])
    assert judge_log(log).counts[0][column] == 40


def asked(log):
    with pytest.raises(Question) as question:
        judge_log(log)
    return {choice: judge_log(log, reading=choice).verdict for choice in question.value.candidates}


@pytest.mark.parametrize("shown", [5, 48])
@pytest.mark.parametrize("rank", "2K")
def test_a_missing_rank_is_a_question(rank, shown):
    rng, pack = random.Random(1), [card for card in PACK if card[0] != rank]
    log = "".join(words(rng.sample(pack, shown)) + "\n" for _ in range(2000 // shown))
    assert asked(log) == {"cards=52": "biased", "cards=48": "no-bias-found"}


@pytest.mark.parametrize("mark", [" | ", " "])
def test_hands_sorted_with_trumps_first_are_a_question(mark):
    rng, log = random.Random(1), ""
    for _ in range(150):
        trumps = rng.choice(hands(PACK))
        order = trumps + [card for card in PACK if card not in trumps]
        log += (
            words((words(sorted(h, key=order.index)) for h in hands(fair(PACK, rng))), mark) + "\n"
        )
    assert asked(log) == {"sorted=1-13,14-26,27-39,40-52": "no-bias-found", "sorted=no": "biased"}


def test_the_question_about_a_shoe_offers_no_single_pack():
    rng = random.Random(1)
    log = "".join(words(rng.sample(6 * PACK, 9)) + "\n" for _ in range(200))
    assert list(asked(log)) == ["cards=104", "cards=208", "cards=312", "cards=416"]


BOARDS = SHAPES["pbn"].orders(fair, 40)


def without(deal, seats):
    first, *others = (h if at not in seats else "-" for at, h in enumerate(deal[2:].split()))
    return words([deal[:2] + first, *others])


BRIDGE = {
    "hands left out": lambda t, d: f'[Deal "{without(dotted(d), [1, 3] * (t % 3 == 1))}"]\n',
    "a replay from another seat": lambda t, d: "".join(
        f'[Board "{t}"]\n[Room "{room}"]\n[Deal "{dotted(d, room)}"]\n\n' for room in (0, 3)
    ),
    "a deal in a comment": lambda t, d: (
        f'[Event "{{ ;"]\n{{Compare\n[Deal "{dotted(PACK)}"]\n}} [Deal "{dotted(d)}"] ; "\n'
        f'; [Deal "{dotted(PACK)}"]\n'
    ),
    "two rooms, with the play": lambda t, d: "".join(
        f"qx|{room}{t}|md|1{words((by_suit(h, 'SHDC', '') for h in hands(d)), ',')}|pg||\n"
        + "".join(f"pc|{card[1].lower()}{card[0]}|" for card in d[::-1])
        + "pg||\n"
        for room in "oc"
    ),
}


@pytest.mark.parametrize("form", BRIDGE)
def test_bridge_records_hold_each_deal_once(form):
    report = judge_log("".join(BRIDGE[form](*board) for board in enumerate(BOARDS)))
    assert (report.verdict, report.trials, report.sample.deal.cards) == ("no-bias-found", 40, 52)
    in_north = sum("AS" in deal[:13] for deal in BOARDS)
    assert report.counts[report.names.index("AS")][0] == in_north


def test_an_old_encoding_matters_only_in_a_card():
    pbn = "".join(f'[North "Łucja"]\n[Deal "{dotted(deal)}"]\n' for deal in BOARDS)
    assert judge_log(pbn.encode("cp1250")).trials == 40
    log = "żaba,kot,łoś\nłoś,żaba,kot\nkot,łoś,żaba\n".encode("cp1250")
    with pytest.raises(Question, match="cp1250  żaba, łoś"):
        judge_log(log)
    assert judge_log(log, reading="encoding=cp1250").names == ["kot", "łoś", "żaba"]


@pytest.mark.parametrize("mask", ["?? ??", "XX XX", "** **", "mucked"])
def test_hands_that_are_face_down_unless_good_are_a_question(mask):
    def log(is_seen):
        rng, lines = random.Random(1), []
        for number in range(200):
            deck = rng.sample(PACK, 8)
            lines.append(f"Hand {number}")
            for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"]):
                hand = " ".join(deck[2 * seat : 2 * seat + 2])
                lines.append(f"{name}: {hand if name == 'Ann' or is_seen(hand) else mask}")
        return "\n".join(lines) + "\n"

    chosen = log(lambda hand: "A" in hand or "K" in hand)
    with pytest.raises(Question, match="face down") as asked:
        judge_log(chosen)
    verdicts = [judge_log(chosen, reading=each).verdict for each in asked.value.candidates]
    assert verdicts == ["no-bias-found", "biased"]
    assert judge_log(log(lambda _: False)).verdict == "no-bias-found"

"""The one table of words, and what they say about a heading or a title."""

import re
from itertools import pairwise

from parlour.text import folded
from parlour.tournament.strategy import POINTS, SIGN_NAMES, SIGNS, SITUATIONS, Situation

# English, German, French, Spanish, then others; without accents. A `*` stands for any ending.
WORDS = {
    "r": "rock stein pierre caillou piedra",
    "p": "paper papier feuille papel",
    "s": "scissors scissor schere ciseaux ciseau tijeras tijera",
    "me": "i me my mine we us our own you your yours self ich wir mein* du dein* eigen* je j moi "
    "nous mon ma toi ton ta vous votre yo nosotros mi mio mia tu",
    "opponent": "opp opponent* they them their* other* he she his her enemy gegner* gegenuber "
    "ander* er adversaire* autre lui il elle ils eux rival oponente contrincante contrario "
    "adversario otro ella ellos",
    "your": "your dein* ton ta votre tu",
    "versus": "v vs x versus against and then gegen und contre et contra y",
    "won": "won win wins winning gewonnen sieg gagne* victoire gane* ganar* victoria",
    "lost": "lost lose loses losing loss verloren niederlage perdu* defaite perdi* perder derrota",
    "opening": "first open* start* initial erst* eroffn* anfang* premier* ouverture debut "
    "primer* apertura inicial",
    "strategy": "strat* estrat* spielstrat* tacti* takti* answer* respons* antwort* repons* "
    "respuesta* entry entries submission* move* letters code sequence link string program plan "
    "pattern rules choices picks value стратег* 策略* 戦略* 전략*",
    "name": "name names nickname teamname fullname spitzname pseudo* nom nombre apodo nome naam "
    "namn navn nimi imie имя 名前 姓名 队名 이름",
    "person": "team player entrant student pupil participant contestant who author bot group "
    "user person competitor username nick alias wer spieler* schuler* teilnehmer* gruppe equipe "
    "eleve joueur equipo alumno alumna jugador estudiante",
    "given": "first given forename firstname vorname prenom nombre",
    "family": "last family surname lastname nachname nom apellido apellidos",
    "time": "time timestamp date submitted completed zeitstempel datum horodateur fecha marca",
    "other": "id no nr # email mail address rank score",
    "private": "comment* note notes feedback why remark* explain class grade points phone "
    "address age gender school status state kommentar* klasse classe clase comentario* curso",
    "message": "message* content* text body nachricht mensaje",
    "little": "the your our of for from in on with is are full chosen final letter rps 10 ten "
    "enter and der des im dein deine ton ta votre de du la le del tu el",
    "title": "tournament* contest* competition* championship* challenge cup league entries "
    "strategies results responses teams players participants pupils students entrants names here "
    "export* report list sheet* class year period grade round week term lesson room teacher "
    "subject final monday tuesday wednesday thursday friday turnier* meisterschaft* "
    "schulmeisterschaft wettbewerb* ergebnis* klasse runde tournoi* championnat* concours classe "
    "torneo* campeonato* concurso clase ronda submissions input schulturnier",
}

_WHOLE = {kind: set(words.split()) for kind, words in WORDS.items()}
_STEMS = {kind: tuple(w[:-1] for w in words if w[-1] == "*") for kind, words in _WHOLE.items()}
_GAME = "Rv*Pv*S|Sv*Rv*P|Pv*Sv*R"  # the shape of its name, which names no situation
_MARKS = {"r": "R", "p": "P", "s": "S", "me": "M", "opponent": "O", "versus": "v"}


def words_of(text: str) -> list[str]:
    """Folded words, from `firstName`, `first_name` and `First name:` alike."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text[:300])
    return re.findall(r"[^\W_]+|#", folded(spaced).replace("e-mail", "email"))


def is_a(word: str, *kinds: str) -> bool:
    return any(word in _WHOLE[kind] or word.startswith(_STEMS[kind]) for kind in kinds)


def says(text: str, *kinds: str) -> bool:
    return any(is_a(word, *kinds) for word in words_of(text))


def says_only(text: str, *kinds: str) -> bool:
    """Whether the text is words of these kinds, and little words, and nothing else."""
    return says(text, *kinds) and all(is_a(word, "little", *kinds) for word in words_of(text))


def is_heading(cell: str) -> bool:
    """`Team` and `What is your name?` are headings; `Team Otter` is not."""
    return (
        says_only(cell.partition("(")[0], "person", "time", "other", "private", "given", "family")
        or (says(cell, "name") and words_of(cell)[0] != "no")
        or (cell.endswith("?") and says(cell, "me"))
    )


def asks_for_strategy(cell: str) -> bool:
    """`Response 1` and `Type your strategy here` do; `no strategy yet` does not."""
    bare = re.sub(r"\(.*|\d", "", cell[:300])
    is_addressed = bare.endswith("?") or says(bare, "your")
    return (
        says_only(bare, "strategy", "opening")
        or cell == "RPS"
        or (is_addressed and says(bare, "strategy"))
    )


def is_the_game(text: str) -> bool:
    return bool(re.fullmatch(_GAME, _shape(words_of(text)))) or text == "RPS"


def is_title(text: str) -> bool:
    """Whether these words name the contest: `Class 8b` and `Spring Cup`, but not `Class Clowns`."""
    words = words_of(text)
    if game := re.match(_GAME, _shape(words)):
        words[: game.end()] = ["contest"]
    else:  # only the first phrase, for `Otter (class 8b)` is a pupil
        words = words_of(re.split(r"[:,(–—|]| - ", text[:300])[0])
    for word, then in pairwise([*words, ""]):
        qualifies_a_name = len(then) > 1 and then.isalpha() and not is_a(then, "little")
        if is_a(word, "title") and not qualifies_a_name:
            return "@" not in text
    return bool(re.fullmatch(r"\d\d?[a-zA-Z]:?|RPS[ \d]*", text))


def _shape(words: list[str]) -> str:
    """A mark for each word: R, P, S for a sign, M for me, O for my opponent, v, or else a dot."""
    return "".join(next((m for kind, m in _MARKS.items() if is_a(w, kind)), ".") for w in words)


def situation_of(heading: str) -> Situation | None:
    """What `After RvP` or `Gegner Papier, ich Stein` names, if it is clear whose sign is which."""
    text = re.sub(r"[,;/)]", " v ", heading[:300])
    parts = re.split("([RPS])", re.sub(_GAME, ".", _shape(words_of(text))))
    if len(parts) != 5:  # then the signs may be letters
        text = " ".join(words_of(re.sub(r"['’]s\b", "", text)))
        letters = re.sub(r"\b([rps])(?: ?vs? ?)?([rps])\b", r"\1 \2", text).split()
        parts = re.split("([RPS])", _shape([SIGN_NAMES.get(word, word) for word in letters]))
    if len(parts) != 5 or (is_mine_first := _is_mine_first(*parts[::2])) is None:
        return None
    first, second = (SIGNS.index(mark.lower()) for mark in parts[1::2])
    situation = 3 * first + second if is_mine_first else 3 * second + first
    return situation if _outcomes(heading) <= {POINTS[situation]} else None


def likely_situation(heading: str) -> Situation | None:
    """What `After I won with rock` probably names: a guess to offer, and not to act on."""
    marked = re.findall("(.?)([RPS])", _shape(words_of(heading.replace(" to ", " v "))))
    if not marked:
        return None
    (before, mark), points = marked[-1], max(_outcomes(heading), default=1)
    side, sign = before in ("v", "O"), SIGNS.index(mark.lower())
    return next(at for at in SITUATIONS if (POINTS[at], divmod(at, 3)[side]) == (points, sign))


def _outcomes(heading: str) -> set[int]:
    return {points for kind, points in (("won", 2), ("lost", 0)) if says(heading, kind)}


def _is_mine_first(before: str, between: str, after: str) -> bool | None:
    """From the shapes around two signs. Own sign first is the rule, unless they say otherwise."""
    # `Your opponent` is one mention.
    before, between, after = (shape.replace("MO", "O") for shape in (before, between, after))
    if owners := re.fullmatch(r"\.?([MO])v+ \.?([MO]).*", f"{between} {after}"):
        return owners[1] == "M" if owners[1] != owners[2] else None  # `R by them, P by me`
    first, second = (re.findall("[MO]", shape) for shape in (before, between))
    if second:
        return second[0] == "O" if len(set(second)) == 1 and first[-1:] != second[:1] else None
    if "O" not in before + after:
        return None if between.strip("v") else True
    orders = set(re.findall("Mv?O|Ov?M", f"{before}.{after}"))  # as in `them v me: R v P`
    return orders.pop()[0] == "M" if len(orders) == 1 else None

"""The one table of words, and what they say about a heading or a title."""

import re
from itertools import pairwise

from parlour.text import folded
from parlour.tournament.entries.spelling import Spelling

# English, German, French, Spanish, then others; without accents. A `*` stands for any ending.
WORDS = {
    "me": "i me my mine we us our own you your yours self ich wir mein* du dein* eigen* je j moi "
    "nous mon ma toi ton ta vous votre yo nosotros mi mio mia tu",
    "opponent": "opp opponent* they them their* other* he she his her enemy gegner* gegenuber "
    "ander* er adversaire* autre lui il elle ils eux rival oponente contrincante contrario "
    "adversario otro ella ellos partner*",
    "your": "your dein* ton ta votre tu",
    "versus": "v vs x versus against and then gegen und contre et contra y",
    "plain": "after if when then what do did will would last previous next round move moves reply "
    "response play* chose choose picked threw was were have had a to by result situation q p prob* "
    "chance nach nachste* zug wenn spiel* apres coup si joue ai despues tras jugada saco saque",
    "won": "won win wins winning gewonnen sieg gagne* victoire gane* ganar* victoria",
    "lost": "lost lose loses losing loss verloren niederlage perdu* defaite perdi* perder derrota",
    "opening": "first open* start* initial erst* eroffn* anfang* premier* ouverture debut "
    "primer* apertura inicial",
    "strategy": "strat* estrat* spielstrat* tacti* takti* answer* respons* antwort* repons* "
    "respuesta* entry entries submission* move* letters code sequence link string program plan "
    "pattern rules choices picks value стратег* 策略* 戦略* 전략*",
    "name": "name names nickname teamname fullname spitzname pseudo* nom nombre apodo nome naam "
    "namn navn nimi imie имя 名前 姓名 队名 이름 deckname surnom call leaderboard handle "
    "ник 暱稱 昵称 ニックネーム 닉네임",
    "person": "team player entrant student pupil participant contestant who author bot group "
    "user person competitor username nick alias wer spieler* schuler* teilnehmer* gruppe equipe "
    "eleve joueur equipo alumno alumna jugador estudiante",
    "given": "first given forename firstname vorname prenom nombre",
    "family": "last family surname lastname nachname nom apellido apellidos",
    "time": "time timestamp date submitted completed modified zeitstempel datum horodateur "
    "fecha marca",
    "id": "id identifier no nr # number sis login username matrikel* nummer numero",
    "class": "class section period form homeroom school klasse classe clase curso",
    "remark": "comment* note notes feedback why remark* explain grade points score rank status "
    "state attempt correct incorrect duration respon* submission kommentar* comentario* versuch",
    "private": "email mail address phone mobile age gender",
    "message": "message* content* text body nachricht mensaje",
    "little": "the your our of for from in on with is are full chosen final letter rps 10 ten "
    "enter and der des im dein deine ton ta votre de du la le del tu el",
    "lead-in": "here s it this new hier ist voici aqui es",
    "example": "example sample beispiel exemple ejemplo",
    "title": "tournament* contest* competition* championship* challenge cup league entries "
    "strategies results responses teams players participants pupils students entrants names here "
    "export* report list sheet* class year period grade round week term lesson room teacher "
    "subject final monday tuesday wednesday thursday friday turnier* meisterschaft* "
    "schulmeisterschaft wettbewerb* ergebnis* klasse runde tournoi* championnat* concours classe "
    "torneo* campeonato* concurso clase ronda submissions input schulturnier",
}

_WHOLE = {kind: set(words.split()) for kind, words in WORDS.items()}
_STEMS = {kind: tuple(w[:-1] for w in words if w[-1] == "*") for kind, words in _WHOLE.items()}
_ABOUT_A_PUPIL = ("person", "time", "id", "class", "remark", "private", "given", "family")
_EXCUSE = re.compile(
    r"(?i)(?:n/?a|tb[acd]|todo|none|null|absent|missing|pending|withdr\w+|dunno|idk|\?+|-+|no \w+"
    r"|=[\w'(].*|(?:did )?not? .*|(?:always|all|only|just) \w+)[.!]?"
)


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
        says_only(cell.partition("(")[0], *_ABOUT_A_PUPIL)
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


def is_lead_in(text: str) -> bool:
    """`my entry` and `here is mine` stand before a strategy, and name nobody."""
    return all(is_a(word, "me", "strategy", "little", "lead-in") for word in words_of(text))


def is_excuse(cell: str) -> bool:
    """What is written for an entrant who has handed in no strategy: `TBD`, `=B2`."""
    return _EXCUSE.fullmatch(cell) is not None


def is_caption(name: str, written: str, spelling: Spelling) -> bool:
    """Whether a row above the first strategy says that it is a title. Any other may be a pupil."""
    text = f"{name} {written}".strip()
    if after_the_game(text, spelling) == []:
        return True
    start = " ".join((written or name).split()[:4])
    if is_excuse(written or name) or spelling.has_attempt(text) or spelling.is_attempt(start):
        return False
    if any(map(str.isalpha, written)):  # `Tournament: spring`, but not `Spring Cup: later`
        return says_only(name, "title") or is_heading(name)
    return _is_title(name, spelling) or is_heading(name)


def after_the_game(text: str, spelling: Spelling) -> list[str] | None:
    """The words after the game's name, if the text starts with that."""
    words = [word for word in words_of(text) if not is_a(word, "versus")]
    for title in (spelling.game.title, spelling.game.title.removeprefix("the ")):
        if words[: len(name := words_of(title))] == name:
            return words[len(name) :]
    size = len(spelling.game.moves)
    is_named = {spelling.words.get(word) for word in words[:size]} == set(spelling.game.moves)
    return words[size:] if is_named and size > 2 else [] if text == "RPS" else None


def _is_title(text: str, spelling: Spelling) -> bool:
    """Whether these words name the contest: `Class 8b` and `Spring Cup`, but not `Class Clowns`."""
    if (rest := after_the_game(text, spelling)) is not None:
        words = ["contest", *rest]
    else:  # only the first phrase, for `Otter (class 8b)` is a pupil
        words = words_of(re.split(r"[:,(–—|]| - ", text[:300])[0])
    for word, then in pairwise([*words, ""]):
        qualifies_a_name = len(then) > 1 and then.isalpha() and not is_a(then, "little")
        if is_a(word, "title") and not qualifies_a_name:
            return "@" not in text
    return bool(re.fullmatch(r"\d\d?[a-zA-Z]:?|RPS[ \d]*", text))

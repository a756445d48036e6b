"""The one table of words, and what they say about a heading or a title."""

import re

from parlour.text import folded
from parlour.tournament.strategy import POINTS, SIGNS, Situation

# English, German, French, Spanish, then others; without accents. A `*` stands for any ending.
WORDS = {
    "r": "rock stein pierre caillou piedra",
    "p": "paper papier feuille papel",
    "s": "scissors scissor schere ciseaux ciseau tijeras tijera",
    "me": "i me my mine we our own you your yours self ich mein* du dein* eigen* "
    "je j moi mon ma toi ton ta vous votre yo mi mio mia tu",
    "opponent": "opp opponent* they them their* other* he she his her enemy gegner* gegenuber "
    "ander* er adversaire* autre lui il rival oponente contrincante contrario adversario otro",
    "won": "won win wins winning gewonnen sieg gagne* victoire gane* ganar* victoria",
    "lost": "lost lose loses losing loss verloren niederlage perdu* defaite perdi* perder derrota",
    "opening": "first open* start* initial erst* eroffn* anfang* premier* ouverture debut "
    "primer* apertura inicial",
    "strategy": "strat* estrat* spielstrat* tacti* takti* answer* respons* antwort* repons* "
    "respuesta* entry entries submission* move* letters code sequence link "
    "стратег* 策略* 戦略* 전략*",
    "name": "name names nickname teamname fullname spitzname pseudo* nom nombre apodo nome naam "
    "namn navn nimi imie имя 名前 姓名 队名 이름",
    "person": "team player entrant student pupil participant contestant who author bot group user "
    "username nick alias wer spieler* schuler* teilnehmer* gruppe equipe eleve joueur equipo "
    "alumno alumna jugador estudiante",
    "given": "first given forename firstname vorname prenom nombre",
    "family": "last family surname lastname nachname nom apellido apellidos",
    "time": "time timestamp date submitted completed zeitstempel datum horodateur fecha marca",
    "other": "id no nr # email mail address rank score",
    "private": "comment* note notes feedback why remark* explain class grade points phone status "
    "state kommentar* klasse classe clase comentario* curso",
    "message": "message* content* text body nachricht mensaje",
    "filler": "the your our of e full chosen rps 10 ten enter and dein deine ton ta votre de du d "
    "la le l del tu el",
    "title": "tournament* contest* competition* championship* entries strategies results responses "
    "export* report list sheet* turnier* *meisterschaft wettbewerb* ergebnis* tournoi* "
    "championnat* concours torneo* campeonato* concurso",
    "occasion": "class cup league year period grade round week lesson room teacher subject "
    "klasse runde classe clase ronda",
}


def pattern(*kinds: str) -> str:
    """A regular expression for the words of these kinds, in folded text."""
    words = " ".join(WORDS[kind] for kind in kinds).replace("*", r"\w{0,20}").split()
    return rf"(?<!\w)(?:{'|'.join(words)})(?!\w)"


def words_of(text: str) -> str:
    """Folded words with single spaces, from `firstName`, `first_name` and `First name:` alike."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text[:300])
    return " ".join(re.findall(r"[^\W_]+|#", folded(spaced)))


def says(text: str, *kinds: str) -> bool:
    return re.search(pattern(*kinds), words_of(text)) is not None


def says_only(text: str, *kinds: str) -> bool:
    """Whether the text is words of these kinds, and little words, and nothing else."""
    return says(text, *kinds) and not re.sub(pattern(*kinds, "filler"), "", words_of(text)).strip()


def is_heading(cell: str) -> bool:
    """`Team` and `What is your name?` are headings; `Team Otter` is not."""
    return (
        says_only(cell.partition("(")[0], "person", "time", "other", "private", "family")
        or (says(cell, "name") and not words_of(cell).startswith("no "))
        or (cell.endswith("?") and says(cell, "me"))
    )


def asks_for_strategy(cell: str) -> bool:
    """`Response 1` and `Type your strategy here` do; `no strategy yet` does not."""
    bare = re.sub(r"\(.*|\d", "", cell[:300])
    addressed = bare.endswith("?") or re.search(r"\b(?:your|dein\w*|ta|votre|tu)\b", words_of(bare))
    return says_only(bare, "strategy", "opening") or bool(addressed and says(bare, "strategy"))


def without_game(words: str) -> str:
    """Without the name of the game, which names no situation."""
    return re.sub(
        rf"{pattern('r', 'p', 's')}(?: (?:and |or )?{pattern('r', 'p', 's')}){{2}}", "", words
    )


def is_title(text: str) -> bool:
    """Whether these words name the contest, and so are not a pupil's or a team's name."""
    words = words_of(text)
    occasion = re.search(rf"{pattern('occasion')}(?: \w?\d\w*| \w$|$)|^rps\b", words)
    return bool(occasion) or says(text, "title") or without_game(words) != words


def situation_of(heading: str) -> Situation | None:
    """What `After RvP` or `Gegner Papier, ich Stein` names, if it is clear whose sign is which."""
    # `rock (them)` is `them rock`.
    words = without_game(words_of(re.sub(r"(\w+) ?\((\w+)\)", r"\2 \1", heading[:300])))
    for sign in SIGNS:
        words = re.sub(pattern(sign), sign.upper(), words)
    if len(re.findall("[RPS]", words)) != 2:
        words = re.sub(r"\b([rps])(vs?|)([rps])\b", r"\1 v \3", words)
        words = re.sub(r"(?<!\bopponent )\b[rps]\b", lambda letter: letter[0].upper(), words)
    parts = re.split("([RPS])", words)
    if len(parts) != 5 or (mine_first := _is_mine_first(parts[0], parts[2], parts[4])) is None:
        return None
    first, second = SIGNS.index(parts[1].lower()), SIGNS.index(parts[3].lower())
    situation = 3 * first + second if mine_first else 3 * second + first
    outcomes = {points for kind, points in (("won", 2), ("lost", 0)) if says(heading, kind)}
    return situation if outcomes <= {POINTS[situation]} else None


def _is_mine_first(before: str, between: str, after: str) -> bool | None:
    """From the words around two signs. Own sign first is the rule, unless they say otherwise."""
    first, second, last = (_players(words) for words in (before, between, after))
    if len(set(second)) == 1:
        return second[0] == "opponent" if first[-1:] != second[:1] else None
    if second:
        return None
    if "opponent" not in first + last:
        return (
            True
            if re.fullmatch(r" (?:(?:vs?|x|versus|against|gegen|contr[ea]|and|then) )?", between)
            else None
        )
    me, opponent = pattern("me"), pattern("opponent")
    orders = ((True, f"{me} (?:vs? )?{opponent}"), (False, f"{opponent} (?:vs? )?{me}"))
    stated = [order for order, words in orders if re.search(words, f"{before}|{after}")]
    return stated[0] if len(stated) == 1 else None


def _players(words: str) -> list[str]:
    """Who is mentioned, in order. `Your opponent` is one mention."""
    mentions = re.finditer(rf"((?:{pattern('me')} )?{pattern('opponent')})|{pattern('me')}", words)
    return ["opponent" if mention[1] else "me" for mention in mentions]

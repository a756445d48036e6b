"""Names a language by constructions that Python, JavaScript and TypeScript do not have."""

import ast
import re
import warnings

SUFFIXES = {
    suffix: language
    for language, suffixes in {
        "C": ".c",
        "C++": ".cpp .cc .cxx .hpp",
        "C#": ".cs",
        "Java": ".java",
        "Go": ".go",
        "Rust": ".rs",
        "Kotlin": ".kt",
        "Swift": ".swift",
        "Dart": ".dart",
        "Scala": ".scala",
        "PHP": ".php",
        "Ruby": ".rb",
        "Lua": ".lua",
        "Perl": ".pl",
        "GDScript": ".gd",
        "Haskell": ".hs",
        "Elixir": ".ex",
        "Julia": ".jl",
    }.items()
    for suffix in suffixes.split()
}

_PROSE = re.compile(
    r"//.*|/\*(?s:.*?)(?:\*/|\Z)|`[^`]*+`|\"\"\"(?s:.*?)(?:\"\"\"|\Z)"
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|^[ \t]*+# .*""",
    re.MULTILINE,
)
_LONGEST_LINE = 400
_TYPE = (
    r"(?:void|int|long|short|unsigned|char|auto|size_t|u?int\d+_t|bool|boolean"
    r"|(?:[A-Z]\w*+|(?:std::)?vector)(?:<[\w ,]++>|\[\]))"
)
# A type before a name, as in `int n` or `void mix(…) {`.
_C_FAMILY = re.compile(
    rf"(?:^|[(,;]|\b(?:public|private|static)\b) *+(?!void +\w+ *+[,;)=]){_TYPE}"
    r"(?:\[\])?[ *&]*[ *&]"
    r"(?!(?:in|of|as|is|instanceof|extends|implements|satisfies)\b)"
    r"(?<=[ *&])(?<![*&] )[a-zA-Z_]\w*+ *+(?:=(?!=)|\([^()]*+\)\s*+(?:const\s*+)?\{)"
    r"|^#include *+<[\w./]++>$|^using (?:System|UnityEngine|namespace)\b|^import java\.",
    re.MULTILINE,
)
_DIALECTS = {
    "Dart": r"\bList<\w+>\.|\bimport dart|\bRandom\(\)\.nextInt|= Random\(\)",
    "C#": r"^using [A-Z]|\.Next\(|\.(?:Length|Count)\b|\bforeach\b"
    r"|\bIList<|\bRandom\.(?:Range|Shared)",
    "Java": r"^import java|^package |\.nextInt\(|\bCollections\.|\bMath\.random"
    r"|\.length\b(?!\()|\bList<",
    "C++": r"::|#include *<\w+>|\btemplate *<|\bvector<|\w *& *\w+ *[,)] *[{\w]|\bclass \w",
}
_OTHERS = {
    "PHP": r"^<\?php|\bfunction \w++\((?:array |&)+\$|\$\w++->\w|\bmt_rand\(.*\$",
    "Rust": r"^ *+(?:pub )?fn \w++(?:<[^(]*+)?\(",
    "Kotlin": r"^ *+(?:\w++ )?fun [\w<>. ]++\(",
    "GDScript": r"^ *+(?:static )?func \w++\(.*:$",
    "Swift": r"^ *+(?:\w++ )?func \w++(?:<\w++>)?\((?:[^)]*?:|\) *+->)|^ *+mutating func ",
    "Go": r"^func (?:\([^)]*+\) )?\w++[(\[]",
    "Scala": r"^ *+def \w++(?:\[\w++\])?\(.*\)(?:: *[\w\[\]]++)? *= *+\{?$",
    "Elixir": r"^ *+defp? \w++\(.*\) do$",
    "Ruby": r"^ *+def [\w.!?]++(?:\([^)]*+\))?$(?=(?s:.{0,4000}?)^ *+end$)",
    "Julia": r"^function \w++(?:!\(|\(\w++::)",
    "Lua": r"^ *+(?:local )?function [\w.:]++\([^)]*+\)$(?!\s*+\{)(?=(?s:.{0,4000}?)^ *+end$)",
    "Perl": r"^sub \w++ *+\{",
    "R": r"^[\w.]++ <- function *+\(",
    "Haskell": r"^\w++ :: .*->",
}


def without_prose(text: str) -> str:
    """Without comments, the insides of strings, and lines too long to be written by a person."""
    lines = (line.expandtabs(4).rstrip() for line in text.splitlines())
    text = "\n".join(line for line in lines if len(line) < _LONGEST_LINE)
    text = _PROSE.sub(lambda prose: '""' * (prose[0][0] in "\"'`"), text)
    return "\n".join(filter(None, map(str.rstrip, text.split("\n"))))


def language_of(text: str, suffix: str = "") -> str | None:
    code = without_prose(text)
    found = SUFFIXES.get(suffix.lower()) or _first(_OTHERS, code)
    if not found and _C_FAMILY.search(code):
        found = _first(_DIALECTS, code) or "C"
    return None if found and _is_python(text) else found


def _first(signs: dict[str, str], code: str) -> str | None:
    return next((name for name, sign in signs.items() if re.search(sign, code, re.MULTILINE)), None)


def _is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True

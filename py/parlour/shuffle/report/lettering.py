"""Capital letters of 5 by 7 dots, since a PNG has no text of its own."""

from unicodedata import normalize

_ROWS = 7

# A glyph is seven rows, top first. Each is one digit of base 32, whose five bits are its dots.
_GLYPHS = dict(
    glyph.split("=", 1)
    for glyph in """
    A=ehhvhhh B=uhhuhhu C=ehggghe D=uhhhhhu E=vgguggv F=vgguggg G=ehgnhhf H=hhhvhhh I=e44444e
    J=72222ic K=hikokih L=ggggggv M=hrllhhh N=hpljhhh O=ehhhhhe P=uhhuggg Q=ehhhlid R=uhhukih
    S=fgge11u T=v444444 U=hhhhhhe V=hhhhha4 W=hhhllrh X=hha4ahh Y=hha4444 Z=v1248gv
    0=ehjlphe 1=4c4444e 2=eh1248v 3=u11e11u 4=26aiv22 5=vgu11he 6=68guhhe 7=v124888 8=ehhehhe
    9=ehhf12c -=000v000 +=044v440 .=00000cc ,=0000c48 :=0cc0cc0 ;=0cc0c48 _=000000v /=11248gg
    (=2488842 )=8422248 [=e88888e ]=e22222e '=4480000 ?=eh12404 !=4444404 #=aavavaa →=042v240
    ♠=4evvv4e ♥=0rvvve4 ♦=04eve40 ♣=ee4vr4e
    """.split()  # noqa: SIM905
) | {" ": "0000000", "=": "00v0v00"}
_ALIKE = str.maketrans('−–"♤♡♢♧', "--'♠♥♦♣")


def lettered(text: str) -> list[list[bool]]:
    """The rows of dots that spell this text. Accents are dropped, and other scripts become `?`."""
    plain = normalize("NFKD", text).upper().translate(_ALIKE)
    glyphs = [
        _GLYPHS.get(letter, _GLYPHS["?"]) for letter in plain if not "\u0300" <= letter <= "\u036f"
    ]
    return [
        [dot == "1" for glyph in glyphs for dot in f"{int(glyph[y], 32):05b}0"]
        for y in range(_ROWS)
    ]

"""The fast way for blocks of packed ASCII lines, with a character a hole.

It swaps the roles in `bytes.translate`: the *position* is the translation table, and the text to be
translated is the list of source holes. Each index turns into the symbol in that hole, in one call.
"""

from collections.abc import Sequence

from parlour.board.geometry import Shape, Transform
from parlour.board.reading.strict import looks_like_list

TABLE = 256
_PRINTABLE = bytes(range(ord("!"), ord("~") + 1))


class PackedLines:
    def __init__(self, shape: Shape, transforms: Sequence[Transform]) -> None:
        self.holes = holes = len(shape.holes)
        # With no images to compare, one call does as many lines as a table holds.
        starts = range(0, TABLE - holes, holes + 1)[: None if len(transforms) == 1 else 1]
        self.indices = [  # the last index of a line picks its own newline
            bytes(start + i for start in starts for i in (*shape.sources(transform), holes))
            for transform in transforms
        ]

    def least(self, block: bytes) -> bytes | None:
        """Each line's least image, if all are packed and small enough for a table."""
        newlines, step = block[self.holes :: self.holes + 1], len(self.indices[0])
        if not step or len(block) % (self.holes + 1) or newlines.strip(b"\n"):
            return None
        has_separators = b"," in block or b";" in block or b"|" in block
        if block.translate(None, _PRINTABLE) != newlines or (
            has_separators and any(map(looks_like_list, block.decode().split()))
        ):
            return None
        padded = block + bytes(TABLE)
        tables = [padded[start : start + TABLE] for start in range(0, len(block), step)]
        images = [map(indices.translate, tables) for indices in self.indices]
        return b"".join(images[0] if len(images) == 1 else map(min, *images))[: len(block)]

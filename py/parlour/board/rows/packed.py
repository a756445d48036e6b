"""Writes each line's position packed, with a character a hole.

The plain way reads each line as a board. The fast way is for blocks of packed ASCII lines. It
swaps the roles in `bytes.translate`: the *position* is the translation table, and the text to be
translated is the list of source holes. Each index turns into the symbol in that hole, in one call.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from parlour.board.geometry import Shape, Transform
from parlour.board.reading import Named, read
from parlour.board.reading.strict import looks_like_list
from parlour.board.writing import write
from parlour.errors import InputError

Images = Callable[[Shape], Sequence[Transform]]

_TABLE = 256
_PRINTABLE = bytes(range(ord("!"), ord("~") + 1))


class Packer:
    """Gives each line's least image. The first position settles the size for the rest."""

    def __init__(self, images: Images, layout: Named) -> None:
        self.images = images
        self.layout = layout
        self.lines_done = 0
        self.holes = 0
        self.indices: list[bytes] = []

    def blocks(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        try:
            for block in blocks:
                lines = (
                    block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
                )
                yield from self._block(lines if lines.endswith(b"\n") else lines + b"\n")
        except InputError as error:
            error.line, error.others = self.lines_done + 1, ()
            raise

    def _block(self, block: bytes) -> Iterator[bytes]:
        if self._is_packed(block):
            yield self._translate(block)
            return
        for line in block.split(b"\n")[:-1]:
            whole = line + b"\n"
            yield self._translate(whole) if self._is_packed(whole) else self._plain(line)

    def _is_packed(self, block: bytes) -> bool:
        """Whether every line is one printable character a hole, and small enough for a table."""
        if not self.indices or len(block) % (self.holes + 1):
            return False
        newlines = block[self.holes :: self.holes + 1]
        if newlines.strip(b"\n") or block.translate(None, _PRINTABLE) != newlines:
            return False
        has_separators = b"," in block or b";" in block or b"|" in block
        return not (has_separators and any(map(looks_like_list, block.decode().split())))

    def _translate(self, block: bytes) -> bytes:
        self.lines_done += len(block) // (self.holes + 1)
        padded, starts = block + bytes(_TABLE), range(0, len(block), len(self.indices[0]))
        tables = [padded[start : start + _TABLE] for start in starts]
        images = [map(indices.translate, tables) for indices in self.indices]
        return b"".join(images[0] if len(images) == 1 else map(min, *images))[: len(block)]

    def _plain(self, line: bytes) -> bytes:
        converted = self._least(line) if line.strip() else ""
        self.lines_done += 1
        return f"{converted}\n".encode()

    def _least(self, line: bytes) -> str:
        try:
            board = read(line.decode().strip(), self.layout).board
        except UnicodeError:
            raise InputError("this is not UTF-8 text") from None
        if board.shape.kind != "star":
            raise InputError("the rows of a rhombus need the format same")
        if not self.holes:
            self._settle(board.shape)
        if (count := len(board.cells)) != self.holes:
            raise InputError(f"{count:,} symbols, but the lines before have {self.holes:,}")
        images = map(board.transform, self.images(board.shape))
        return write(min(images, key=lambda image: image.cells), "line")

    def _settle(self, shape: Shape) -> None:
        self.holes = len(shape.holes)
        sources = [shape.sources(transform) for transform in self.images(shape)]
        stride = self.holes + 1  # the last index of a line picks its own newline
        if stride <= _TABLE:
            # With no images to compare, one call does as many lines as a table holds.
            starts = range(0, _TABLE - self.holes, stride) if len(sources) == 1 else [0]
            self.indices = [
                bytes(start + i for start in starts for i in (*table, self.holes))
                for table in sources
            ]

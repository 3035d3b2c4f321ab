"""The fast path for long delimited files: cutting regular lines into columns with NumPy."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

_FEWEST_ROWS = 512  # with fewer, a call for each column costs more than it saves
_LONGEST_CELL = 128
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], "<u8")


@dataclass(frozen=True)
class Block:
    """Lines that each hold one row of the same width, with no quotes but around whole cells."""

    first_line: int
    data: bytes
    starts: np.ndarray  # by row and column
    lengths: np.ndarray

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        for line, (starts, lengths) in enumerate(zip(self.starts, self.lengths, strict=True)):
            spans = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
            yield self.first_line + line, [self.data[start:end].decode() for start, end in spans]

    @property
    def lines(self) -> np.ndarray:
        return np.arange(self.first_line, self.first_line + len(self.starts), dtype=np.int64)

    def fits(self, width: int) -> bool:
        """Whether the rows have this many cells, trailing separators aside."""
        return self.starts.shape[1] >= width and not self.lengths[:, width:].any()

    def column(self, position: int) -> np.ndarray:
        """A column's cells as UTF-8 bytes, copied eight bytes at a time."""
        starts, lengths = self.starts[:, position].copy(), self.lengths[:, position].copy()
        word_at = np.ndarray(len(self.data) - 7, "<u8", self.data, strides=(1,))
        words = np.empty((len(starts), max(1, -(-lengths.max() // 8))), "<u8")
        for word in range(words.shape[1]):
            mask = _MASKS.take(lengths - 8 * word, mode="clip")
            words[:, word] = word_at[starts + 8 * word] & mask
        return words.view(f"S{8 * words.shape[1]}").ravel()


def regular_block(first_line: int, text: str, separator: str) -> Block | None:
    """These lines as a Block, or None if they need the CSV parser."""
    rows = text.count("\n")
    if rows < _FEWEST_ROWS or not text.endswith("\n") or separator == " " or ord(separator) > 127:
        return None
    if re.search(rf'\n(?:[^\S\n]|["{re.escape(separator)}])*+\n', "\n" + text):
        return None  # a blank row
    data = text.encode() + bytes(_LONGEST_CELL + 8)
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((codes == ord(separator)) | (codes == ord("\n")))
    width, excess = divmod(len(ends), rows)
    if excess or (codes[ends[width - 1 :: width]] != ord("\n")).any():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    lengths = ends - starts
    if '"' in text:
        quoted = (codes[starts] == ord('"')) & (codes[ends - 1] == ord('"')) & (lengths > 1)
        if 2 * np.count_nonzero(quoted) != text.count('"'):
            return None
        starts, lengths = starts + quoted, lengths - 2 * quoted
    if lengths.max() > _LONGEST_CELL:
        return None
    return Block(first_line, data, starts.reshape(rows, width), lengths.reshape(rows, width))

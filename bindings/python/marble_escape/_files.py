"""Reading and solving files and folders, and packing boards for one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, overload

from . import _native
from ._arguments import Column, Errors, many_boards, masks
from ._cells import masked
from ._native import Board

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Format = Literal["text", "csv", "tsv", "tsv-unquoted", "jsonl", "json"]


def solve_file(
    path: Path,
    *,
    column: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    max_tilts: int | None = 10,
    errors: Errors = "raise",
) -> NDArray[numpy.int16]:
    """`fewest_tilts` for a file or a folder, on all cores. It may be packed or a table.

    `column` names the column that holds the boards. Unless `format` is given, the format is chosen
    from the first lines. `encoding` is a label such as `euc-kr`. Lines that were skipped give a
    `UserWarning`.

    >>> _ = pathlib.Path("table.csv").write_text("id,puzzle\\n1,#####/#ROB#/#####\\n")
    >>> solve_file("table.csv", column="puzzle")
    array([1], dtype=int16)
    """
    source = _native.Source(os.fsdecode(path), column, format, encoding)
    counts = _native.solve_file(source, max_tilts, masks(errors))
    return masked(counts, counts == 0) if masks(errors) else counts


@overload
def read(
    path: Path,
    *,
    column: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    errors: Literal["raise"] = "raise",
) -> Iterator[Board]: ...
@overload
def read(
    path: Path,
    *,
    column: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    errors: Literal["mask"],
) -> Iterator[Board | None]: ...
def read(
    path: Path,
    *,
    column: str | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    errors: Errors = "raise",
) -> Iterator[Board | None]:
    """The boards of a file or a folder, read some thousands at a time.

    A damaged one raises `ParseError` in its turn, or with `errors="mask"` is None. The other
    arguments are as for `solve_file`.

    >>> _ = pathlib.Path("boards.txt").write_text("3 5\\n#####\\n#ROB#\\n#####\\n")
    >>> list(read("boards.txt"))
    [Board('#####/#ROB#/#####')]
    """
    source = _native.Source(os.fsdecode(path), column, format, encoding)
    allows_damage, reader = masks(errors), _native.Reader(source)

    def boards(portion: list[Board | tuple[Exception, bool]]) -> Iterator[Board | None]:
        while portion:
            for item in portion:
                if isinstance(item, Board):
                    yield item
                    continue
                error, is_damage = item
                if not (is_damage and allows_damage):
                    raise error
                yield None
            portion = reader.portion()

    # A file that cannot be opened raises here, as with `open`.
    first = reader.portion()
    if first and isinstance(first[0], tuple) and isinstance(first[0][0], OSError):
        raise first[0][0]
    return boards(first)


def pack(boards: Column) -> bytes:
    """The boards in the packed format, which takes twelve bytes a board and is the fastest to read.

    Several results that are written one after another are one file.

    >>> _ = pathlib.Path("boards.marbles").write_bytes(pack(["#####/#ROB#/#####"]))
    >>> list(read("boards.marbles"))
    [Board('#####/#ROB#/#####')]
    """
    return _native.pack(many_boards(boards))

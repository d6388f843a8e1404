"""A game's board as text and as pixels."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ._pieces import Cell, Piece

TILE = 32

_SIGNS = {"row_striped": "-", "column_striped": "|", "wrapped": "+", "bomb": "*", "ingredient": "@"}
_WHITE, _DARK, _FLOOR = (255, 255, 255), (18, 20, 28), (44, 49, 66)

# A tile runs from -1 to 1, with y downwards.
_Y, _X = (np.indices((TILE, TILE)) + 0.5) * 2 / TILE - 1
_ROUND, _SQUARE = np.hypot(_X, _Y), np.maximum(abs(_X), abs(_Y))

# Each colour has its own shape, for those who cannot tell the colours apart.
_LOOKS = {
    "A": ((230, 70, 70), _ROUND < 0.68),
    "B": ((70, 130, 240), _SQUARE < 0.58),
    "C": ((70, 190, 100), abs(_X) + abs(_Y) < 0.8),
    "D": ((240, 200, 50), (_Y < 0.6) & (2 * abs(_X) < _Y + 0.8)),
    "E": ((170, 100, 230), (abs(_Y) < 0.6) & (abs(_X) + abs(_Y) / 2 < 0.72)),
    "F": ((245, 140, 40), (_Y > -0.6) & (2 * abs(_X) < 0.8 - _Y)),
    "G": ((60, 205, 215), (_SQUARE < 0.7) & (np.minimum(abs(_X), abs(_Y)) < 0.3)),
    "H": ((245, 150, 200), (_ROUND < 0.7) & (_ROUND > 0.28)),
}


def _symbol(cell: Cell) -> str:
    if cell.terrain != "open":
        return "#" if cell.terrain == "wall" else "_"
    if cell.piece:
        content = (cell.piece.colour or "") + _SIGNS.get(cell.piece.kind, "")
    else:
        content = f"[{cell.crates}]" if cell.crates else "%" if cell.moss else "."
    return content + "x" * cell.lock + "~" * cell.jelly


def text(cells: Sequence[Sequence[Cell]]) -> str:
    """The symbols of a level's pictures, with `[2]` for a crate, `x` a lock and `~` jelly."""
    symbols = [[_symbol(cell) for cell in row] for row in cells]
    width = max(2, *(len(symbol) for row in symbols for symbol in row))
    return "\n".join(" ".join(symbol.ljust(width) for symbol in row).rstrip() for row in symbols)


def _paint_piece(tile: NDArray[np.uint8], piece: Piece) -> None:
    if piece.kind == "bomb":
        tile[_ROUND < 0.74] = _WHITE
        tile[_ROUND < 0.62] = _DARK
        tile[(_ROUND < 0.55) & (np.cos(9 * _X) * np.cos(9 * _Y) > 0.6)] = _WHITE
    elif piece.colour is None:
        tile[np.hypot(_X, _Y - 0.15) < 0.52] = (240, 225, 190)
        tile[(abs(_X) < 0.1) & (abs(_Y + 0.55) < 0.22)] = (70, 190, 100)
    else:
        colour, shape = _LOOKS[piece.colour]
        tile[shape] = colour
        if piece.kind == "wrapped":
            tile[abs(_SQUARE - 0.78) < 0.06] = _WHITE
        elif piece.kind != "plain":
            across = _Y if piece.kind == "row_striped" else _X
            tile[shape & (np.cos(17 * across) > 0.5)] = _WHITE


@lru_cache(maxsize=1024)
def _tile(cell: Cell) -> NDArray[np.uint8]:
    tile = np.full((TILE, TILE, 3), _DARK, np.uint8)
    inside = _SQUARE < 0.95
    if cell.terrain != "open":
        tile[:] = (110, 114, 125) if cell.terrain == "wall" else _DARK
        return tile
    tile[inside] = np.add(_FLOOR, np.multiply((170, 70, 120), 1 - 0.6**cell.jelly))
    if cell.exit:
        tile[inside & (_Y > 0.82)] = (120, 230, 160)
    if cell.moss:
        tile[_SQUARE < 0.85] = (40, 105, 50)
        tile[(_SQUARE < 0.85) & (np.sin(11 * _X) * np.sin(11 * _Y) > 0.4)] = (85, 150, 70)
    if cell.crates:
        tile[_SQUARE < 0.85] = (170, 120, 65)
        # A plank for each layer.
        seams = (_Y + 0.85) / 1.7 * cell.crates % 1 < 0.04 * cell.crates
        tile[(_SQUARE < 0.85) & (seams | (_SQUARE > 0.75))] = (100, 65, 30)
    if cell.piece:
        _paint_piece(tile, cell.piece)
    if cell.lock:
        tile[inside & (abs(abs(_X) - abs(_Y)) < 0.1)] = (205, 210, 220)
    return tile


def picture(cells: Sequence[Sequence[Cell]]) -> NDArray[np.uint8]:
    return np.vstack([np.hstack([_tile(cell) for cell in row]) for row in cells])


def png(pixels: NDArray[np.uint8]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    height, width, _ = pixels.shape
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")

"""Reading and writing whole files."""

import os
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar

from . import _native

T = TypeVar("T")
FilePath: TypeAlias = str | os.PathLike[str]


def read(path: FilePath, parse: Callable[[str], T], most_bytes: int) -> T:
    """Parses a file's text. A `ValueError` names the file."""
    with Path(path).open("rb") as file:
        data = file.read(most_bytes + 1)
    try:
        if len(data) > most_bytes:
            raise ValueError(f"the file may have at most {most_bytes} bytes")
        return parse(_native.decode(data))
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def write(path: FilePath, text: str) -> None:
    """Replaces a file in one step, so that a failure leaves the old one whole."""
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

"""Replaces a file in one step."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from frostgrave_rules._reading import PathLike, as_path
from frostgrave_rules.errors import BadArgument, FormatError
from frostgrave_rules.storage.json_text import is_text


def write_atomically(path: PathLike, text: str) -> None:
    """Write UTF-8 text, so that the file is at every moment either as it was or whole."""
    given = as_path(path)
    if not is_text(text):
        raise BadArgument(f"{path}: cannot be written: the text holds half of a character (a lone surrogate)")
    try:
        _replace(Path(os.path.realpath(given)), text.encode())  # a link is followed, not replaced
    except (OSError, ValueError) as error:
        raise FormatError(f"{path}: cannot be written: {getattr(error, 'strerror', None) or error}") from None


def _replace(target: Path, data: bytes) -> None:
    mode = None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not stat.S_ISREG(mode):
        raise OSError("it is not an ordinary file")
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    draft = target.with_name(f".frostgrave-{os.urandom(8).hex()}.tmp")
    first_mode = 0o666 if mode is None else 0o600
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, first_mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(stat.S_IMODE(mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import os
from contextlib import suppress
from shutil import copymode

from ..errors import InputError


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8 beside the target, then move it into place in one step."""
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise InputError(f"cannot write {path}: it is not an ordinary file")
    draft = os.path.join(os.path.dirname(target), f".ldf-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="\n") as file:
            if os.path.exists(target):
                copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            os.remove(draft)

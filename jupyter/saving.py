"""Writes a file and keeps what its owner set: permissions, links and a read-only mark."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def require_writable(path: Path) -> None:
    # The system lets root write to anything, so the mode is checked too.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))
    if not os.access(path.resolve().parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder cannot be written", str(path))


def write(path: Path, text: str) -> None:
    """Replaces the text of the file that the path leads to, whole or not at all."""
    require_writable(path)
    path = path.resolve()
    draft = path.with_name(f".{os.getpid()}.part")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
            for owner in (-1, path.stat().st_gid), (path.stat().st_uid, -1):
                with suppress(PermissionError):
                    os.chown(draft, *owner)
        draft.write_text(text, encoding="utf-8")
        if path.exists() and path.stat().st_nlink > 1:
            # A rename would leave the file's other names with the old text.
            shutil.copyfile(draft, path)
        else:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""Writing files so that a reader sees the old content or the new, never a part."""

import os
from pathlib import Path

PARTIAL = ".partial"


def write_together(contents: dict[Path, bytes], durable: bool = True) -> None:
    """Writes all beside their places first, so that a full disk replaces none of them."""
    partials = {path: path.with_name(f".{path.name}{PARTIAL}") for path in contents}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with partials[path].open("wb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        for path, partial in partials.items():
            partial.replace(path)
    except BaseException:
        for partial in partials.values():
            partial.unlink(missing_ok=True)
        raise


def sync(path: Path) -> None:
    """Waits until the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def write_if_changed(path: Path, content: bytes) -> bool:
    """For files that can be made again. Returns whether it wrote."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return False
    write_together({path: content}, durable=False)
    return True

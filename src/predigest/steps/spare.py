"""A large history keeps a spare copy, so that a daily run need not copy it before bringing it up to date.

The file that one run replaces is the next run's spare. It is used only if no DuckDB client still has it open.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import duckdb

from predigest.files import sync
from predigest.warehouse.database import OFFLINE

LARGE_BYTES = 256 * 2**20


def spare_of(history: Path) -> Path:
    return history.with_name(f".{history.name}.spare")


def take_spare(history: Path, partial: Path) -> bool:
    """Moves the spare to `partial`, if nobody else can see it change."""
    spare = spare_of(history)
    with suppress(OSError, duckdb.Error):
        if spare.stat().st_nlink == 1:
            duckdb.connect(spare, config=OFFLINE).close()  # fails while a reader holds its lock
            spare.replace(partial)
            return True
    return False


def leave_spare(history: Path, partial: Path, is_far_ahead: bool) -> None:
    """Call it just before `partial` replaces `history`. Without a spare, the next run only takes longer."""
    spare = spare_of(history)
    spare.unlink(missing_ok=True)
    if partial.stat().st_size < LARGE_BYTES:
        return
    try:
        if is_far_ahead:
            shutil.copyfile(partial, spare)
            sync(spare)
        else:
            os.link(history, spare)
    except OSError:
        spare.unlink(missing_ok=True)

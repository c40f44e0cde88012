"""Read-only access to the published history. Nothing here takes the lock."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from predigest.errors import PredigestError
from predigest.warehouse.database import OFFLINE, Database, literal
from predigest.workspace import Workspace


@contextmanager
def open_history(workspace: Workspace) -> Iterator[Database]:
    """A connection that can write neither to history nor to any other file, and reads no other file."""
    if not workspace.history.exists():
        raise PredigestError(f"{workspace.history} does not exist yet; `predigest run` or `backfill` makes it")
    try:
        db = duckdb.connect(workspace.history, read_only=True, config=OFFLINE | {"temp_directory": ""})
    except duckdb.Error as error:
        raise PredigestError(f"{workspace.history} cannot be opened ({error}); the next run makes it again") from None
    with db:
        db.execute(f"set timezone = {literal(workspace.timezone)}; set enable_progress_bar = false")
        db.execute("set enable_external_access = false; set lock_configuration = true")
        yield db

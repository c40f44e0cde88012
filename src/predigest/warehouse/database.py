"""Opening the warehouse: its lock, its migrations and its transactions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from predigest.errors import PredigestError

Database = DuckDBPyConnection
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
# Rows hold prose, so groups are small: scans then use every core, and a daily run rewrites little.
ROW_GROUPS = "row_group_size 8192"
_MEMORY_LIMIT = "2GB"  # beyond it DuckDB spills to disk


@cache
def sql_files(folder: str) -> dict[str, str]:
    """The SQL in a folder of `sql/`, by file name without its suffix."""
    paths = sorted((files("predigest.sql") / folder).iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".sql"): path.read_text("utf-8") for path in paths if path.name.endswith(".sql")}


def cursor_on(db: Database) -> Database:
    """Another connection to the same database, with temporary tables of its own."""
    cursor = db.cursor()
    cursor.execute(f"use {scalar(db, 'select current_database()')}")
    return cursor


def literal(value: object) -> str:
    """A value as SQL. Binding parameters instead would import pandas, which costs more than an idle run."""
    if value is None:
        return "null"
    if isinstance(value, bool | int | float):
        return repr(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    quoted = "'" + str(value).replace("\0", "").replace("'", "''") + "'"
    return f"date {quoted}" if type(value) is date else quoted


def records(db: Database, query: str) -> list[dict[str, Any]]:
    """A query's rows as dictionaries."""
    result = db.execute(query)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def scalar(db: Database, query: str) -> Any:
    """The first value of a query's first row, if it has one."""
    rows = db.execute(query).fetchall()
    return rows[0][0] if rows else None


def insert_arrow(db: Database, table: str, rows: Any) -> None:
    """Appends an Arrow table, matching columns by name."""
    if rows.num_rows:
        db.register("arriving", rows)
        db.execute(f"insert into {table} by name select * from arriving")
        db.unregister("arriving")


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing."""
    db.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            db.rollback()
        raise
    db.commit()


@contextmanager
def locked(folder: Path, say: Callable[[str], None]) -> Iterator[None]:
    """One writer at a time. The system frees the lock when its holder dies; one thread may take it twice."""
    folder.mkdir(exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n")
    lock = FileLock(folder / "lock", is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        say(f"Another run holds the lock on {folder.parent}; waiting for it to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def is_held(lock: Path) -> bool:
    """Whether another process holds that lock now."""
    try:
        with FileLock(lock, timeout=0):
            return False
    except Timeout:
        return True


@contextmanager
def open_warehouse(folder: Path, say: Callable[[str], None]) -> Iterator[Database]:
    """The warehouse, locked and at the current format."""
    path = folder / "warehouse.duckdb"
    with locked(folder, say):
        if not path.exists():  # made aside, so that a kill cannot leave a file without a header
            fresh = folder / "new.duckdb"
            for leftover in (fresh, folder / "new.duckdb.wal", folder / "warehouse.duckdb.wal"):
                leftover.unlink(missing_ok=True)
            duckdb.connect(fresh, config=OFFLINE).close()
            fresh.replace(path)
        with duckdb.connect(config=OFFLINE | {"memory_limit": _MEMORY_LIMIT, "temp_directory": f"{path}.tmp"}) as db:
            try:
                db.execute(f"attach {literal(path)} as warehouse ({ROW_GROUPS}); use warehouse")
            except duckdb.Error as error:
                raise PredigestError(f"{path}: cannot open the warehouse: {error}") from None
            # Trying to compress prose takes longer than everything else in a checkpoint, and saves a third.
            db.execute("set disabled_compression_methods = 'fsst,dictionary,dict_fsst,zstd,alp,alprd'")
            db.execute("set enable_progress_bar = false; set checkpoint_threshold = '256MB'")
            migrate(db, path)
            yield db


def migrate(db: Database, path: Path) -> None:
    """Applies the migrations that the warehouse has not had, each in a transaction of its own."""
    migrations = list(sql_files("migrations").values())
    exists = scalar(db, "select count(*) from duckdb_tables() where table_name = 'meta'")
    current = int(scalar(db, "select value from meta where key = 'format'")) if exists else 0
    if current > len(migrations):
        raise PredigestError(
            f"{path} has format {current}, from a newer predigest; this one reads up to {len(migrations)}"
        )
    for version, migration in enumerate(migrations[current:], current + 1):
        with transaction(db):
            db.execute(migration)
            set_meta(db, "format", str(version))


def get_meta(db: Database, key: str) -> str | None:
    """A value that the warehouse keeps about itself."""
    value: str | None = scalar(db, f"select value from meta where key = {literal(key)}")
    return value


def set_meta(db: Database, key: str, value: str) -> None:
    """Sets what `get_meta` reads."""
    db.execute(f"insert or replace into meta values ({literal(key)}, {literal(value)})")

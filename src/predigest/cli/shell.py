"""Runs SQL over history and prints the results as a table, CSV, JSON or Markdown."""

import csv
import json
import math
import sys
from contextlib import suppress
from decimal import Decimal
from enum import StrEnum
from typing import Any

import duckdb

from predigest.cli.output import complain, note, tell
from predigest.errors import PredigestError
from predigest.reading.text import narrow, printable
from predigest.warehouse.database import Database


class ResultFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"


def run_statements(db: Database, text: str, style: ResultFormat) -> None:
    """Prints the result of each query in the text."""
    try:
        for statement in db.extract_statements(text):
            if statement.type not in (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN):
                raise PredigestError(f"history is read-only: {statement.type.name} statements are not run")
            result = db.execute(statement)
            _PRINTERS[style]([column[0] for column in result.description], result.fetchall())
    except duckdb.Error as error:
        raise PredigestError(str(error)) from None


def prompt(db: Database, style: ResultFormat) -> None:
    """Reads queries until the end of input."""
    with suppress(ImportError):
        import readline  # noqa: F401  # gives `input` line editing
    note("End a query with `;`. `show tables;` lists the views. Ctrl-D leaves.")
    text = ""
    while True:
        try:
            text += input("   ...> " if text else "history> ") + "\n"
            if text.strip() in ("", ".quit", ".exit", "quit", "exit"):
                if text.strip():
                    return
                text = ""
            elif text.rstrip().endswith(";"):
                query, text = text, ""
                run_statements(db, query, style)
        except PredigestError as error:
            complain(str(error))
        except KeyboardInterrupt:
            text = ""
            tell()
        except EOFError:
            return


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else printable(str(value).replace("\v", " "))


def _print_table(names: list[str], rows: list[Any]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for name in names:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(_text(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 100_000).print(table)


def _print_csv(names: list[str], rows: list[Any]) -> None:
    def inert(value: Any) -> str:
        """A spreadsheet would run text that starts like a formula. Numbers stay numbers."""
        text = _text(value)
        is_risky = isinstance(value, str) and (narrow(text).lstrip()[:1] in ("=", "+", "-", "@") or text[:1] == "\t")
        return "'" + text if is_risky else text

    csv.writer(sys.stdout, lineterminator="\n").writerows([map(inert, row) for row in (names, *rows)])


def _print_json(names: list[str], rows: list[Any]) -> None:
    def plain(value: Any) -> Any:
        if isinstance(value, Decimal):
            return float(value)
        return None if isinstance(value, float) and not math.isfinite(value) else value

    objects = [dict(zip(names, map(plain, row), strict=True)) for row in rows]
    tell(json.dumps(objects, indent=2, ensure_ascii=False, default=str))


def _print_markdown(names: list[str], rows: list[Any]) -> None:
    from predigest.briefing.escaping import markdown_text

    lines = [[markdown_text(_text(value)) for value in row] for row in (names, *rows)]
    for cells in (lines[0], ["---"] * len(names), *lines[1:]):
        tell(f"| {' | '.join(cells)} |")


_PRINTERS = {"table": _print_table, "csv": _print_csv, "json": _print_json, "markdown": _print_markdown}

"""The public views, as `sql/public/` declares them: a query whose comments are the documentation."""

import re
from functools import cache
from typing import NamedTuple

from predigest.warehouse.database import sql_files


class View(NamedTuple):
    name: str
    comment: str
    columns: dict[str, str]  # name and comment
    query: str
    parts: str | None  # the table of parts that should be published, if the view is kept up to date part by part


@cache
def public_views() -> list[View]:
    """Every view, by name."""
    views = []
    for name, query in sql_files("public").items():
        columns = dict(re.findall(r"(?m)\b(\w+),? -- (.+)$", query))
        parts = re.search(r"\bfrom new_(note_parts|revision_parts|latest_parts)\b", query)
        views.append(View(name, query.partition("\n")[0].removeprefix("-- "), columns, query, parts and parts[1]))
    return views


def data_dictionary() -> str:
    """The reference page for the views, in Markdown."""
    lines = [
        "# Data dictionary",
        "",
        "The views in `briefs/history.duckdb`. `predigest sql --dictionary` prints this page.",
    ]
    for view in public_views():
        lines += ["", f"## {view.name}", "", view.comment, "", "| Column | Meaning |", "|---|---|"]
        lines += [f"| `{column}` | {comment} |" for column, comment in view.columns.items()]
    return "\n".join(lines) + "\n"

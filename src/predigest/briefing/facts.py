"""The models from which a brief is composed. Each has a `day`, and a `position` to sort by."""

from typing import Any

Row = dict[str, Any]
Rows = list[Row]

FACTS = (
    "day_headers",
    "paper_list",
    "increments",
    "story_texts",
    "established_citations",
    "agreements",
    "flags",
    "coverage",
    "day_sources",
    "queue_entries",
)

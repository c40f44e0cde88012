"""The numbers behind a topic's two charts."""

from typing import Any

from predigest.briefing.facts import Rows

_TREND_DAYS, _HEAT_DAYS = 90, 30


def trend_of(days: Rows) -> dict[str, Any]:
    """Stacked bars of net-new and carried-over papers, with heights in percent."""
    days = days[-_TREND_DAYS:]
    most = max(day["net_new"] + day["carried_over"] for day in days) or 1
    bars = [
        {key: day[key] for key in ("day", "net_new", "carried_over")}
        | {
            "new_height": round(100 * day["net_new"] / most, 1),
            "old_height": round(100 * day["carried_over"] / most, 1),
        }
        for day in days
    ]
    return {"most": most, "bars": bars}


def heat_of(days: Rows, coverage: Rows) -> dict[str, Any]:
    """A cell for each producer and day."""
    shown = [day["day"] for day in days[-_HEAT_DAYS:]]
    rows = {(row["producer"], row["day"]): row for row in coverage if row["day"] >= shown[0]}
    producers = sorted({producer for producer, _ in rows})
    return {
        "days": shown,
        "rows": [(name, [_cell(rows.get((name, day))) | {"day": day} for day in shown]) for name in producers],
    }


def _cell(row: dict[str, Any] | None) -> dict[str, Any]:
    if row and row["notes"]:
        return {"shade": "h1" if row["notes"] < 2 else "h2" if row["notes"] < 6 else "h3", "text": row["notes"]}
    if row and row["absent_days"]:
        return {"shade": "gone", "text": ""}
    return {"shade": "h0", "text": "○" if row and row["empty"] else ""}

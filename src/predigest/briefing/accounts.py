"""The parts of a brief that give an account in words: the status, each flag, and what each source gave."""

import re
from pathlib import PurePosixPath

from predigest.briefing.facts import Row, Rows
from predigest.briefing.wording import Wording
from predigest.reading.text import clip
from predigest.reading.titles import short_title

_SIGNIFICANT_STARS = 4


def status_of(brief: Row, notes: int, say: Wording) -> Row:
    """The counts, whether anything significant is new, and if the day is quiet, why."""
    main = [increment for increment in brief["increments"] if increment["tier"] == "main"]
    significant = [
        one for one in main if one["stars"] is None or one["stars"] >= _SIGNIFICANT_STARS or len(one["producers"]) > 1
    ]
    states = {source["state"] for source in brief["sources"]}
    if main:
        quiet = None
    elif "on_topic" in states:
        quiet = say("quiet_thin" if brief["net_new"] or brief["increments"] else "quiet_known")
    elif "off_topic" in states:
        quiet = say("quiet_off_topic", n=notes)
    else:
        quiet = say("quiet_stubs" if "empty" in states else "quiet_unread" if states else "quiet_no_notes")
    return {
        "main": len(main),
        "adjacent": len(brief["increments"]) - len(main),
        "notes": notes,
        "is_significant": bool(significant),
        "quiet": quiet,
    }


def flag_of(row: Row, say: Wording) -> Row:
    """A flag with its sentence on what to verify. A conflict also has its values, the best supported first."""
    evidence = [
        {key: at[key] for key in ("path", "line", "quote", "producer", "value")} | {"day": at["told_on"]}
        for at in row["evidence"]
    ]
    flag = {
        "number": row["position"],
        "kind": row["kind"],
        "cause": row["cause"],
        "subject": row["subject"],
        "arxiv_id": row["story_key"][6:] if row["story_key"].startswith("arxiv:") else None,
        "risk": row["risk"],
        "rank": row["rank"],
    }
    detail = row["detail"]
    if row["kind"] == "conflict":
        flag["values"] = _sides(evidence, detail["amounts"])
        sides = [
            say("side", value=side["value"], who=say.series(_voices(side, row["day"], say))) for side in flag["values"]
        ]
        detail = {"sides": say.clauses(sides)}
    elif row["kind"] == "arithmetic":
        flag["right_value"] = detail["right_value"]
    elif row["kind"] == "identity":
        detail = {"values": say.series(list(dict.fromkeys(clip(at["value"], 60) for at in evidence)))}
    return flag | {"message": fault_message(row["cause"], detail, say), "evidence": evidence}


def fault_message(cause: str, detail: Row, say: Wording) -> str:
    """The sentence that says what to verify."""
    if cause == "ratio":
        detail = detail | {"right": f"{detail['right_value']:g}{'×' if detail['unit'] == 'x' else detail['unit']}"}
    return say(f"flag_{cause}", **detail)


def _sides(evidence: Rows, amounts: list[float]) -> Rows:
    sides: dict[float, Row] = {}
    for at, amount in zip(evidence, amounts, strict=True):
        side = sides.setdefault(amount, {"value": at["value"], "at": []})
        side["at"].append({key: at[key] for key in ("path", "line", "producer", "day")})
    return sorted(sides.values(), key=lambda side: -len({at["producer"] for at in side["at"]}))


def _voices(side: Row, day: str, say: Wording) -> list[str]:
    voices = [
        say("living_doc")
        if at["day"] is None
        else (at["producer"] or say("card")) + f" {at['day'][5:]}" * (at["day"] != day)
        for at in side["at"]
    ]
    return list(dict.fromkeys(voices))


def source_of(row: Row, say: Wording) -> Row:
    """A note or card, and what it gave."""
    names = list(dict.fromkeys(short_title(title, 36) for title in row["titles"] or []))
    if row["state"] == "on_topic":
        parts = [
            say("gave_increments", ranks=say.series([f"#{rank}" for rank in row["ranks"]])) if row["ranks"] else "",
            say("gave_net_new", n=row["net_new"]) if row["net_new"] else "",
            say("gave_carried", n=row["carried_over"]) if row["carried_over"] else "",
        ]
        counts = say.series([part for part in parts if part]) or say("gave_items", n=max(row["on_topic_items"], 1))
        outcome = say("gave", counts=counts, names=say.series(names[:3]) + " …" * (len(names) > 3)) if names else counts
    else:
        outcome = say(f"state_{row['state']}", reason=row["reason"])
    if row["reason"] and row["state"] != "set_aside":
        outcome = say.clauses([outcome, say("warning", reason=row["reason"])])
    keys = ("path", "producer", "kind", "state")
    return {key: row[key] for key in keys} | {
        "outcome": outcome,
        "has_warning": bool(row["reason"]),
        "ranks": row["ranks"] or [],
    }


def cards_of(sources: Rows) -> Row | None:
    """The range of the day's paper cards, and those on topic."""
    cards = [(_card_label(row["path"]), row) for row in sources if row["kind"] == "card"]
    cards.sort(key=lambda card: (int(card[0]) if card[0].isdecimal() else 0, card[0]))
    if not cards:
        return None
    on_topic = [
        {"label": label, "path": row["path"], "title": next((short_title(t) for t in row["titles"] or []), "")}
        for label, row in cards
        if row["state"] == "on_topic"
    ]
    return {"count": len(cards), "first": cards[0][0], "last": cards[-1][0], "on_topic": on_topic}


def _card_label(path: str) -> str:
    stem = PurePosixPath(path).stem
    number = re.match(r"[0-9]{1,7}(?![0-9.]|-[0-9]{2}-)", stem)
    return number[0] if number else clip(stem, 32)


def queue_of(version: Row, entries: Rows) -> Row:
    """The work queue as of the window's close."""
    keys = ("title", "arxiv_id", "list", "path", "line", "is_net_new")
    return version | {
        "entries": len(entries),
        "net_new": sum(entry["is_net_new"] for entry in entries),
        "waiting": [{key: entry[key] for key in keys} for entry in entries if entry["is_waiting"]],
    }

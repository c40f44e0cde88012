"""What a revision changed, in a line."""

import orjson

from predigest.briefing.facts import Row
from predigest.briefing.wording import wording

_SHOWN = 4


def _members(brief: Row) -> dict[str, set[str]]:
    return {
        "net_new": {paper["arxiv_id"] for paper in brief["net_new"]},
        "carried_over": {paper["arxiv_id"] for paper in brief["carried_over"]},
        "increments": {increment["title"][:40] for increment in brief["increments"]},
        "flags": {f"{flag['subject'][:30]} ({flag['kind']})" for flag in brief["flags"]},
        "sources": {source["path"].rpartition("/")[2][:48] for source in brief["sources"]},
    }


def describe_changes(before_json: str, after_json: str) -> str:
    """The members gained and lost by each list, in the brief's language."""
    before, after = orjson.loads(before_json), orjson.loads(after_json)
    say, old = wording(after["language"]), _members(before)
    parts = []
    for key, new in _members(after).items():
        moves = [f"+{name}" for name in sorted(new - old[key])] + [f"−{name}" for name in sorted(old[key] - new)]
        if moves:
            more = [say("more", n=len(moves) - _SHOWN)] if len(moves) > _SHOWN else []
            parts.append(f"{say(f'changed_{key}')} {say.series(moves[:_SHOWN] + more)}")
    parts += [say(f"changed_{key}") for key in ("baseline", "coverage", "queue") if before.get(key) != after[key]]
    return say.clauses(parts) or say("changed_layout" if before == after else "changed_details")

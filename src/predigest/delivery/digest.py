"""The short message that stands for a brief in a chat. It is plain text; each service marks it up its own way."""

import json
from datetime import date
from typing import NamedTuple
from urllib.parse import quote

from predigest.briefing.changes import describe_changes
from predigest.briefing.escaping import readable, stars
from predigest.briefing.view import view_of
from predigest.briefing.wording import Wording, wording
from predigest.reading.text import clip, printable
from predigest.reading.titles import short_title
from predigest.workspace import Workspace

# Chat services have no dependable escapes, so what could mention, link or format becomes a lookalike.
_LOOKALIKES = str.maketrans("<>[]@*`#|_~\\&", "＜＞［］＠＊｀＃｜＿～＼＆")
_FLAGS_SENT = 3


class Line(NamedTuple):
    text: str
    is_heading: bool = False


class Digest(NamedTuple):
    title: str
    lines: list[Line]
    link: tuple[str, str] | None = None  # label and address


def _inert(text: str, columns: int = 400) -> str:
    return clip(printable(readable(text)), columns).translate(_LOOKALIKES)


def brief_digest(workspace: Workspace, brief_json: str, revision: int, last_sent_json: str | None) -> Digest:
    """The status, the main increments and the worst flags. After an earlier revision, it says what changed."""
    brief = json.loads(brief_json)
    say = wording(brief["language"])
    view, colon = view_of(brief, say), say("colon")
    lines = [Line(_inert(say(key) + colon + text)) for key, text in view["status"] if key != "significant"]
    if last_sent_json:
        changes = say("revision", revision=revision, changes=describe_changes(last_sent_json, brief_json))
        lines.insert(0, Line(_inert(changes, 800), is_heading=True))
    if brief["status"]["quiet"]:
        lines.append(Line(brief["status"]["quiet"]))
    for one in view["main"]:
        lines.append(Line(_inert(f"{one['rank']} · {one['title']} {stars(one['stars'])}", 200), is_heading=True))
        for point in sorted(one["points"], key=lambda point: point["role"] != "figures")[:1]:
            lines.append(Line(_inert(point["text"], 220) + " ⚠" * bool(point["flags"])))
    for flag in [flag for flag in brief["flags"] if flag["risk"] == "high"][:_FLAGS_SENT]:
        lines.append(Line(_inert(f"⚠ {short_title(flag['subject'])}{colon}{flag['message']}")))
    title, site = _inert(say("title", topic=brief["topic"], day=brief["day"])), workspace.config.site.url.rstrip("/")
    if site:
        return Digest(title, lines, (say("read_brief"), f"{site}/topics/{quote(brief['topic'])}/{brief['day']}.html"))
    return Digest(
        title, [*lines, Line(_inert(f"{say('read_brief')}{colon}briefs/{brief['topic']}/{brief['day']}.html"))]
    )


def _wording(workspace: Workspace) -> Wording:
    return wording(workspace.config.language or "en")


def failure_digest(workspace: Workspace, day: date, failures: dict[str, str]) -> Digest:
    lines = [Line(_inert(why if topic == "*" else f"{topic}: {why}")) for topic, why in failures.items()]
    return Digest(_wording(workspace)("run_failed", day=day), lines)


def trial_digest(workspace: Workspace) -> Digest:
    return Digest(_wording(workspace)("test_title"), [Line(_wording(workspace)("test_body"))])

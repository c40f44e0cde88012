"""The commands that only read."""

import difflib
import re
import sys
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from predigest.cli.options import HERE, JsonOption, TopicOption, WorkspaceOption, day_option
from predigest.cli.output import note, show_markdown, tell, tell_json
from predigest.cli.shell import ResultFormat, prompt, run_statements
from predigest.errors import PredigestError, UnreadableError, UsageError
from predigest.reading.arxiv import ids_in
from predigest.reading.text import decode, narrow
from predigest.warehouse.history import open_history
from predigest.warehouse.public import data_dictionary
from predigest.warehouse.reports import status_of, timelines
from predigest.workspace import Workspace, revision_path


class BriefFormat(StrEnum):
    md = "md"
    markdown = "markdown"
    json = "json"
    html = "html"
    bibtex = "bibtex"


def _read(path: Path) -> str:
    from predigest.steps.land import MAX_NOTE_BYTES, read_bounded

    try:
        return decode(sys.stdin.buffer.read() if str(path) == "-" else read_bounded(path, MAX_NOTE_BYTES))[0]
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from None


def sql(
    query: Annotated[str | None, typer.Argument(help="SQL, the name of a .sql file, or - for stdin.")] = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", help="Read the SQL from this file.")] = None,
    style: Annotated[ResultFormat, typer.Option("--format")] = ResultFormat.table,
    dictionary: Annotated[bool, typer.Option("--dictionary", help="Describe every view and column.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Query history, read-only. Without a query, read stdin or open a prompt."""
    if dictionary:
        show_markdown(data_dictionary())
        return
    if query and file:
        raise UsageError("give a query or --file, not both")
    if query and (query == "-" or (query.endswith(".sql") and len(query) < 250 and Path(query).is_file())):
        file = Path(query)
    with open_history(Workspace.open(workspace)) as db:
        if not (query or file) and sys.stdin.isatty():
            prompt(db, style)
        else:
            run_statements(db, query if query and not file else _read(file or Path("-")), style)


def show(
    day: Annotated[date | None, day_option("--day", "Default: the latest day briefed.")] = None,
    topic: Annotated[str | None, typer.Option(help="Needed if several topics have a brief.")] = None,
    style: Annotated[BriefFormat, typer.Option("--format")] = BriefFormat.md,
    revision: Annotated[int | None, typer.Option(min=1, help="Default: the latest.")] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Show what this revision changed.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Print a brief."""
    opened = Workspace.open(workspace)
    topic, day_name = _pick(opened, topic, day)
    suffix = {"markdown": "md", "bibtex": "json"}.get(style, style.value)
    paths: list[Path] = []
    while (earlier := revision_path(opened.briefs, topic, day_name, len(paths) + 1, suffix)).exists():
        paths.append(earlier)
    paths.append(opened.briefs / topic / f"{day_name}.{suffix}")
    number = revision or len(paths)
    if number > len(paths):
        raise PredigestError(f"{topic} {day_name} has no revision {number}; its latest is {len(paths)}")
    text = paths[number - 1].read_text("utf-8")
    if diff and number == 1:
        note(f"{topic} {day_name}: this is the first revision, so there is nothing to compare it with.")
    elif diff:
        before, after = (one.splitlines() for one in (paths[number - 2].read_text("utf-8"), text))
        tell(
            "\n".join(
                difflib.unified_diff(before, after, f"revision {number - 1}", f"revision {number}", n=1, lineterm="")
            )
        )
    elif style == BriefFormat.bibtex:
        from predigest.briefing.bibtex import bibtex_of

        sys.stdout.write(bibtex_of(text))
    elif suffix == "md":
        show_markdown(text)
    else:
        sys.stdout.write(text)


def _pick(workspace: Workspace, topic: str | None, day: date | None) -> tuple[str, str]:
    topics = (
        [topic] if topic and (workspace.briefs / topic).is_dir() else [s.topic for s in workspace.select_topics(topic)]
    )
    briefed = {
        name: days for name in topics if (days := sorted((workspace.briefs / name).glob(f"{day or '????-??-??'}.md")))
    }
    if not briefed:
        raise PredigestError(
            f"there is no brief{f' for {day}' if day else ''} in {workspace.briefs}; `predigest run` writes one"
        )
    name = max(briefed, key=lambda name: briefed[name][-1].stem)
    if len(briefed) > 1:
        note(f"Showing {name}. Use --topic for: {', '.join(other for other in briefed if other != name)}")
    return name, briefed[name][-1].stem


def status(as_json: JsonOption = False, workspace: WorkspaceOption = HERE) -> None:
    """Print the last run, gaps, absences, quarantine and pending deliveries."""
    found = status_of(Workspace.open(workspace))
    if as_json:
        tell_json(found)
        return
    last = found["last_run"]
    tell(
        "Last run: {command} at {started_at}, {outcome}; briefs written: {briefs_written}".format(**last)
        if last
        else "No run yet."
    )
    if last and last["message"]:
        tell(f"  {last['message']}")
    for title, key, line in (
        ("Briefed", "topics", "{topic}: {days} days, {first_day} to {last_day}"),
        ("Gaps", "gaps", "{topic}: {first_day} to {last_day} ({days} days)"),
        ("Absences", "absences", "{topic}: {producer}, {absent_days} days up to {day}"),
        ("Quarantine", "quarantine", "{path}: {reason}"),
        ("Pending deliveries", "pending_deliveries", "{channel}: {topic} {day}, revision {revision}: {last_error}"),
    ):
        tell(f"{title}:" + ("" if found[key] else " none"))
        for row in found[key]:
            tell("  " + line.format(**row))


def why(
    paper: Annotated[str, typer.Argument(metavar="ID", help="An arXiv id or link.")],
    as_json: JsonOption = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Print a paper's timeline: who said what, when, and why it is in its set."""
    ids = ids_in(re.sub(r"^(?=[0-9])", "arXiv:", narrow(paper).strip()))
    if not ids:
        raise UsageError(f"{paper!r} is not an arXiv id such as 2608.00902")
    with open_history(Workspace.open(workspace)) as db:
        timeline = timelines(db, ids[:1])[ids[0]]
    if as_json:
        tell_json(timeline)
    else:
        _print_timeline(timeline)


def _print_timeline(timeline: dict[str, Any]) -> None:
    tell(f"{timeline['arxiv_id']}  {timeline['title'] or ''}".strip())
    if not timeline["known"]:
        tell("Not known: no note, card or living document mentions it.")
    for row in timeline["filed"]:
        tell("Filed in {path}:{line} ({topic}), in versions since {filed_at}".format(**row))
    for day in sorted({row["day"] for row in timeline["mentions"] + timeline["briefs"]}):
        tell(f"\n{day}")
        for row in timeline["mentions"]:
            if row["day"] == day:
                verb = "wrote about it" if row["is_subject"] else "cited it"
                tell(f"  {row['time'] or '     '} {row['producer'] or 'a card'} {verb}: {row['quote']}")
                tell(f"        {row['path']}:{row['line']}")
        reasons = {
            None: "net-new: the baseline does not cite it, and no earlier day had it on topic",
            "living_doc": "carried over: the baseline cites it",
            "earlier_day": "carried over: an earlier day had it on topic",
        }
        for row in timeline["briefs"]:
            if row["day"] == day:
                tell(f"  → {row['topic']}: {reasons[row['reason']]}")


def audit(
    file: Annotated[Path, typer.Argument(help="A brief in Markdown or plain text, or - for stdin.")],
    as_json: JsonOption = False,
    day: Annotated[date | None, day_option("--day", "Default: the day in the brief's title.")] = None,
    topic: TopicOption = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Check a brief written by anyone. In a workspace, also check it against the notes."""
    from predigest.audit.alone import audit_alone
    from predigest.audit.outline import read_brief
    from predigest.audit.sourced import audit_against

    try:
        brief = read_brief(_read(file))
    except UnreadableError as error:
        raise UsageError(f"{file}: {error}") from None
    opened = Workspace.open(workspace)
    findings = audit_alone(brief) + (audit_against(brief, opened, topic, day, note) if opened.has_inputs else [])
    findings.sort(key=lambda finding: finding.line)
    if as_json:
        tell_json({"findings": [finding._asdict() for finding in findings]})
    else:
        for finding in findings:
            tell(f"{file}:{finding.line}: {finding.kind}: {finding.message}")
        tell(f"Findings: {len(findings)}." if findings else "No findings.")
    if findings:
        raise typer.Exit(1)

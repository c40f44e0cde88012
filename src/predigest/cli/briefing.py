"""The commands that write briefs."""

from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer

from predigest.cli.options import HERE, DirectOption, TopicOption, WorkspaceOption, day_option
from predigest.cli.output import TerminalReporter, note, print_summary, show_markdown, tell
from predigest.flows.pipeline import run_pipeline
from predigest.steps.run import Request, Summary, days_between
from predigest.workspace import Workspace


def _execute(workspace: Workspace, request: Request, direct: bool) -> Summary:
    workspace.select_topics(request.topic)
    workspace.require_inputs()
    if direct or request.dry_run:
        return run_pipeline(workspace, request, TerminalReporter())
    from predigest.flows.launch import run_under_prefect

    return run_under_prefect(workspace, request, TerminalReporter())


def _finish(summary: Summary, is_dry_run: bool = False) -> None:
    print_summary(summary, is_dry_run)
    if summary.failures:
        raise typer.Exit(1)


def run(
    day: Annotated[date | None, day_option("--day", "Default: the day whose window is open now.")] = None,
    topic: TopicOption = None,
    deliver: Annotated[bool, typer.Option(help="Send to the configured channels.")] = True,
    direct: DirectOption = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Brief a day, and revise the other days whose inputs changed."""
    opened = Workspace.open(workspace)
    request = Request("run", [day or opened.day_of(datetime.now(UTC))], topic, deliver=deliver)
    _finish(_execute(opened, request, direct))


def backfill(
    first: Annotated[date, day_option("--from", "The first day.")],
    last: Annotated[date, day_option("--to", "The last day, included.")],
    topic: TopicOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would be written, and write nothing.")] = False,
    deliver: Annotated[bool, typer.Option(help="Send these days to the configured channels.")] = False,
    direct: DirectOption = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Brief a range of days under the current configuration and templates."""
    request = Request("backfill", days_between(first, last), topic, dry_run, deliver)
    _finish(_execute(Workspace.open(workspace), request, direct), dry_run)


def demo(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="Default: ./predigest-demo")] = None,
    direct: DirectOption = False,
    workspace: Annotated[Path | None, typer.Option("--workspace", "-w", metavar="DIR", help="The same as DIR.")] = None,
) -> None:
    """Write a sample workspace of invented notes, brief its week, and show one brief."""
    from predigest.demo import FIRST_DAY, LAST_DAY, SHOWN_TOPIC, write_demo

    folder = folder or workspace or Path("predigest-demo")
    write_demo(folder)
    note(f"The sample workspace is in {folder}. Everything in it is invented.")
    opened = Workspace.open(folder)
    summary = _execute(opened, Request("backfill", days_between(FIRST_DAY, LAST_DAY)), direct)
    if not summary.failures:
        show_markdown((opened.briefs / SHOWN_TOPIC / f"{LAST_DAY}.md").read_text("utf-8"))
        tell()
    _finish(summary)
    tell(f"Next: open {folder / 'site/index.html'}, or try: predigest sql -w {folder} 'from pending_papers'")

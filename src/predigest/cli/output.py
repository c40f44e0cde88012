"""Terminal output. Results go to stdout, progress and warnings to stderr, and no text is taken for markup."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from predigest.reading.text import printable
from predigest.steps.run import Summary

_BRIEFS_LISTED, _LONG_WORK = 12, 50


def tell(message: str = "") -> None:
    print(printable(message))


def tell_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False, default=str))


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    note(f"error: {message}")


def show_markdown(text: str) -> None:
    """Formatted on a terminal, and as it is in a pipe."""
    if not sys.stdout.isatty():
        sys.stdout.write(printable(text))
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(printable(text)))


class TerminalReporter:
    """Progress bars on a terminal, and plain lines elsewhere."""

    def say(self, message: str) -> None:
        note(message)

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        if total < _LONG_WORK or not sys.stderr.isatty():
            note(f"{label}: {total}")
            yield lambda _: None
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = ("{task.description:<15}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True)) as bars:
            task = bars.add_task(label, total=total)
            yield lambda done: bars.advance(task, done)


def print_summary(summary: Summary, is_dry_run: bool = False) -> None:
    """What was written and where, naming every revised day; then warnings and failures."""
    verb = "Would write" if is_dry_run else "Wrote"
    new = [one for one in summary.written if one.revision == 1]
    if len(new) <= _BRIEFS_LISTED:
        for one in new:
            tell(f"{verb} briefs/{one.topic}/{one.day}.md: {one.headline}")
    else:
        for topic in dict.fromkeys(one.topic for one in new):
            days = [one.day for one in new if one.topic == topic]
            tell(f"{verb} {len(days)} briefs in briefs/{topic}/, {min(days)} to {max(days)}")
    for one in summary.written:
        if one.revision > 1:
            verb = "Would revise" if is_dry_run else "Revised"
            tell(f"{verb} briefs/{one.topic}/{one.day}.md (revision {one.revision}): {one.changes}")
    for notice in summary.notices:
        tell(notice)
    written = 0 if is_dry_run else len(summary.written)
    tell(f"New or edited notes: {summary.notes_landed}. Briefs written: {written}, unchanged: {summary.unchanged}.")
    for warning in summary.warnings:
        note(f"warning: {warning}")
    for topic, failure in summary.failures.items():
        complain(f"topic {topic}: {failure}")

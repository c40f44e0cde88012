"""Options that several commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a day such as 2026-08-05") from None
    if not 1900 < day.year < 3000:
        raise typer.BadParameter(f"{text!r} is too far away")
    return day


def day_option(name: str, purpose: str) -> object:
    return typer.Option(name, parser=_day, metavar="YYYY-MM-DD", help=purpose)


HERE = Path()
WorkspaceOption = Annotated[Path, typer.Option("--workspace", "-w", metavar="DIR", help="The workspace folder.")]
TopicOption = Annotated[str | None, typer.Option("--topic", help="Only this topic.")]
DirectOption = Annotated[bool, typer.Option("--direct", help="Take the same steps without Prefect.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

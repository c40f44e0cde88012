"""The commands that set a workspace up and keep it running."""

from pathlib import Path
from typing import Annotated

import typer

from predigest.cli.options import HERE, WorkspaceOption
from predigest.cli.output import complain, note, tell
from predigest.config import CONFIG_NAME, Config
from predigest.errors import UsageError
from predigest.workspace import Workspace

_USUAL_PORT = 4200


def init(
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file, keeping it as .bak.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write a commented configuration from what the workspace holds."""
    from predigest.steps.survey import starter_config

    path = workspace / CONFIG_NAME
    if path.exists() and not force:
        raise UsageError(f"{path} exists; edit it, or replace it with --force")
    (workspace / "inbox").mkdir(parents=True, exist_ok=True)
    text = starter_config(Workspace(workspace.resolve(), Config()), note)
    if path.exists():
        path.replace(path.with_name(CONFIG_NAME + ".bak"))
    path.write_text(text, "utf-8")
    tell(f"Wrote {path}. Check its keywords, then run `predigest run`.")


def serve(
    port: Annotated[
        int | None, typer.Option(help=f"Default: {_USUAL_PORT}, or any free port if that is taken.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Serve the daily schedule and a backfill deployment, on a local Prefect server or on PREFECT_API_URL."""
    from predigest.flows.deployments import serve_workspace
    from predigest.flows.server import free_port

    opened = Workspace.open(workspace)
    opened.require_inputs()
    serve_workspace(opened, free_port(_USUAL_PORT if port is None else port, is_required=port is not None), note)


def site(workspace: WorkspaceOption = HERE) -> None:
    """Build the static site from history."""
    from predigest.pages.site import build_site
    from predigest.warehouse.database import locked

    opened = Workspace.open(workspace)
    opened.require_inputs()
    with locked(opened.private, note):
        written = build_site(opened)
    tell(f"Site: {opened.root / opened.config.site.folder / 'index.html'} ({written} files written)")
    if not opened.config.site.enabled:
        note("To have every run keep it current, set `enabled = true` under [site].")


def forget(
    path: Annotated[Path, typer.Argument(help="The note, from here or from the workspace.")],
    undo: Annotated[bool, typer.Option("--undo", help="Count the note again.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Retract a note, even while its file remains."""
    from predigest.cli.output import TerminalReporter
    from predigest.steps.forget import set_forgotten

    opened = Workspace.open(workspace)
    opened.require_inputs()
    name = set_forgotten(opened, path, not undo, TerminalReporter())
    tell(f"{'Restored' if undo else 'Forgot'} {name}. The next run revises the briefs that it bears on.")


def notify(
    test: Annotated[bool, typer.Option("--test", help="Send a test message instead.")] = False,
    channel: Annotated[str | None, typer.Option(help="Only this channel.")] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Send the deliveries that are pending, or try the channels."""
    from predigest.steps.deliver import send_pending, send_test
    from predigest.warehouse.database import open_warehouse

    opened = Workspace.open(workspace)
    names = [name for name in opened.config.channels if channel in (None, name)]
    if not names:
        raise UsageError(
            f"no channel{f' {channel!r}' if channel else ''} is configured under [channels] in {CONFIG_NAME}"
        )
    if test:
        sent, failed = send_test(opened, names)
    else:
        with open_warehouse(opened.private, note) as db:
            sent, failed = send_pending(opened, db, names)
    for line in sent or ([] if failed else ["Nothing is pending."]):
        tell(line)
    for line in failed:
        complain(line)
    if failed:
        raise typer.Exit(1)

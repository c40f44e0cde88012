"""`predigest serve`: the daily schedule and the backfill deployment, on a server of the workspace's own or yours."""

import os
import re
import signal
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from filelock import FileLock, Timeout

from predigest.errors import PredigestError
from predigest.flows.launch import ADDRESS_FILE, SERVE_LOCK
from predigest.flows.server import own_server
from predigest.warehouse.database import locked
from predigest.workspace import Workspace

_MINUTES_AFTER_CUTOFF = 2
_POLL_SECONDS = 5


def schedule_of(workspace: Workspace) -> str:
    """The configured cron, else just after the cutoff."""
    hours, minutes = map(int, workspace.config.cutoff.split(":"))
    hours, minutes = divmod((hours * 60 + minutes + _MINUTES_AFTER_CUTOFF) % (24 * 60), 60)
    return workspace.config.schedule or f"{minutes} {hours} * * *"


def serve_workspace(workspace: Workspace, port: int, say: Callable[[str], None]) -> None:
    """Serves until it is interrupted or terminated."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("PREFECT_LOGGING_LOGGERS_PREFECT_LEVEL", "WARNING")
    os.environ.setdefault("PREFECT_LOGGING_LOGGERS_PREFECT_FLOW_RUNS_LEVEL", "INFO")
    with ExitStack() as stack:
        with locked(workspace.private, say):  # a run that started a server of its own has to finish first
            try:
                stack.enter_context(FileLock(workspace.private / SERVE_LOCK, timeout=1))
            except Timeout:
                raise PredigestError(f"{workspace.root} is already being served") from None
            (workspace.private / ADDRESS_FILE).unlink(missing_ok=True)
            if not os.environ.get("PREFECT_API_URL"):
                say("Starting the Prefect server")
                stack.enter_context(own_server(workspace.private / "prefect", port, is_lasting=True)).wait_until_ready()
            (workspace.private / ADDRESS_FILE).write_text(os.environ["PREFECT_API_URL"])
            stack.callback((workspace.private / ADDRESS_FILE).unlink, missing_ok=True)
        try:
            _serve(workspace, say)
        except KeyboardInterrupt:
            say("Stopping")


def _serve(workspace: Workspace, say: Callable[[str], None]) -> None:
    from predigest.flows import briefs  # isort: skip  # first, as it turns telemetry off

    import asyncio

    from prefect.client.orchestration import get_client
    from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
    from prefect.runner import Runner
    from prefect.schedules import Cron
    from prefect.types.entrypoint import EntrypointType

    label = re.sub(r"[^\w-]", "-", workspace.root.name)
    shared: dict[str, Any] = {
        "name": f"{label}-{sha256(os.fsencode(workspace.root)).hexdigest()[:6]}",  # workspaces may share a server
        "parameters": {"workspace": str(workspace.root)},
        "concurrency_limit": ConcurrencyLimitConfig(limit=1, collision_strategy=ConcurrencyLimitStrategy.ENQUEUE),
        "entrypoint_type": EntrypointType.MODULE_PATH,
    }
    cron = schedule_of(workspace)
    runner: Any = Runner(limit=2, query_seconds=_POLL_SECONDS, prefetch_seconds=0)
    daily_id = runner.add_deployment(
        briefs.daily.to_deployment(schedule=Cron(cron, timezone=workspace.timezone), **shared)
    )
    runner.add_deployment(briefs.backfill.to_deployment(**shared))
    if _has_missed_days(workspace):
        with get_client(sync_client=True) as client:
            client.create_flow_run_from_deployment(daily_id)
        say("Filling the days that were missed")
    print(f"Prefect is at {os.environ['PREFECT_API_URL'].removesuffix('/api')}")
    print(f"Serving predigest-daily/{shared['name']} ({cron}, {workspace.timezone})")
    print(f"Serving predigest-backfill/{shared['name']}", flush=True)
    asyncio.run(runner.start())


def _has_missed_days(workspace: Workspace) -> bool:
    last_closed = workspace.day_of(datetime.now(UTC)) - timedelta(1)
    folders = [workspace.briefs / topic for topic in workspace.topics]
    return any(folder.is_dir() and not (folder / f"{last_closed}.md").exists() for folder in folders)

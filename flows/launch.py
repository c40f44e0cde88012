"""Runs a request as a Prefect flow run: on `PREFECT_API_URL`, on the server of `serve`, or on one started for it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx

from predigest.errors import PredigestError
from predigest.flows.environment import use_own_server
from predigest.flows.server import free_port, own_server
from predigest.steps.run import Reporter, Request, Summary
from predigest.warehouse.database import is_held, locked
from predigest.workspace import Workspace

ADDRESS_FILE, SERVE_LOCK = "server-address", "serve.lock"
_DRAIN_SECONDS = 10


def run_under_prefect(workspace: Workspace, request: Request, reporter: Reporter) -> Summary:
    """Progress goes to the reporter; Prefect's own log goes only to its server."""
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    with _server(workspace, reporter) as is_temporary:
        from predigest.flows import briefs

        briefs.watcher.set(reporter)
        shared: dict[str, Any] = {"workspace": str(workspace.root), "topic": request.topic, "deliver": request.deliver}
        try:
            if request.command == "backfill":
                state = briefs.backfill(
                    first_day=request.days[0], last_day=request.days[-1], return_state=True, **shared
                )
            else:
                state = briefs.run(day=request.days[0], return_state=True, **shared)
        except (RuntimeError, httpx.HTTPError) as error:
            raise PredigestError(
                f"the Prefect server at {os.environ['PREFECT_API_URL']} cannot be used: {error}"
            ) from None
        if is_temporary:
            _drain(str(state.state_details.flow_run_id))
        try:
            summary: Summary = state.result()
        except briefs.TopicsFailedError as failure:
            return failure.summary or Summary(failures={"*": str(failure)})
        return summary


def served_address(workspace: Workspace) -> str | None:
    """The API address of a `serve` that is up. Its lock tells, as an address can outlive its server."""
    address = workspace.private / ADDRESS_FILE
    return address.read_text() if address.exists() and is_held(workspace.private / SERVE_LOCK) else None


@contextmanager
def _server(workspace: Workspace, reporter: Reporter) -> Iterator[bool]:
    home = workspace.private / "prefect"
    if not os.environ.get("PREFECT_API_URL") and (address := served_address(workspace)):
        use_own_server(address, str(home))
    if address := os.environ.get("PREFECT_API_URL"):
        reporter.say(f"Using the Prefect server at {httpx.URL(address).copy_with(userinfo=b'')}")
        yield False
        return
    with locked(workspace.private, reporter.say), own_server(home, free_port(0), is_lasting=False) as server:
        reporter.say("Starting a Prefect server for this run (--direct does without)")
        import predigest.flows.briefs  # noqa: F401  # while the server starts

        server.wait_until_ready()
        yield True


def _drain(flow_run_id: str) -> None:
    """Task runs and logs reach the server a moment after the flow ends; stopping it at once would lose them."""
    from prefect.events.worker import EventsWorker
    from prefect.logging.handlers import APILogWorker

    APILogWorker.drain_all(timeout=_DRAIN_SECONDS)
    EventsWorker.drain_all(timeout=_DRAIN_SECONDS)
    query, deadline, seen = {"flow_runs": {"id": {"any_": [flow_run_id]}}}, time.monotonic() + _DRAIN_SECONDS, None
    with suppress(httpx.HTTPError), httpx.Client(trust_env=False, base_url=os.environ["PREFECT_API_URL"]) as client:
        while time.monotonic() < deadline:
            states = [
                one["state_type"] for one in client.post("/task_runs/filter", json=query).raise_for_status().json()
            ]
            if states == seen and set(states) <= {"COMPLETED", "FAILED", "CRASHED"}:
                return
            seen = states
            time.sleep(0.7)

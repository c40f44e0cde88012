"""Sends new revisions to the configured channels. A ledger keeps each from being sent twice, or lost."""

import json
from contextlib import suppress
from typing import Any

from predigest.files import write_together
from predigest.steps.run import Run
from predigest.warehouse.database import Database, literal, records, sql_files
from predigest.workspace import Workspace


def deliver(run: Run) -> None:
    """A delivery that fails stays pending for the next run. It never fails the run."""
    if run.request.deliver and run.workspace.config.channels:
        _enqueue(run)
        sent, failed = send_pending(run.workspace, run.db, list(run.workspace.config.channels))
        run.summary.notices += sent
        run.summary.warnings += failed
    if run.summary.failures:
        alert(run)


def _enqueue(run: Run) -> None:
    """Due are the days asked for, and the revisions of days that a channel has already been sent."""
    briefed = [s.topic for s in run.workspace.select_topics(run.request.topic) if s.topic not in run.summary.failures]
    for name, channel in run.workspace.config.channels.items():
        values = {
            "channel": name,
            "topics": [t for t in briefed if t in (channel.topics or briefed)],
            "days": run.request.days,
        }
        run.db.execute("".join(f"set variable {key} = {literal(value)};" for key, value in values.items()))
        run.db.execute(sql_files("statements")["enqueue_deliveries"])


def send_pending(workspace: Workspace, db: Database, channels: list[str]) -> tuple[list[str], list[str]]:
    """A line for each delivery made, and for each that failed. After a failure, a channel's others wait in order."""
    from predigest.delivery.channels import DeliveryError

    sent, failed, working = [], [], set(channels)
    for row in records(db, sql_files("statements")["pending_deliveries"]):
        if row["channel"] in working:
            name = f"{row['topic']} {row['day']} to {row['channel']}"
            try:
                _send(workspace, db, row)
                sent.append(f"Delivered: {name}")
            except DeliveryError as error:
                failed.append(f"not delivered: {name}: {error}. It stays pending for the next run")
                working.remove(row["channel"])
    columns = "channel, topic, day, revision, attempts, last_error"
    pending = records(db, f"select {columns} from deliveries where state = 'pending' order by all")
    with suppress(OSError):
        write_together({workspace.pending_file: json.dumps(pending, default=str).encode()}, durable=False)
    return sent, failed


def _send(workspace: Workspace, db: Database, row: dict[str, Any]) -> None:
    from predigest.delivery.channels import DeliveryError, send
    from predigest.delivery.digest import brief_digest

    key = " and ".join(f"{column} = {literal(row[column])}" for column in ("channel", "topic", "day", "revision"))

    def update(changes: str) -> None:
        db.execute(f"update deliveries set {changes}, updated_at = now() where {key}")

    digest = brief_digest(workspace, row["json"], row["revision"], row["last_sent_json"])
    try:
        send(
            workspace.config.channels[row["channel"]], digest, row["parts_sent"], lambda n: update(f"parts_sent = {n}")
        )
    except DeliveryError as error:
        update(f"attempts = attempts + 1, last_error = {literal(str(error))}")
        raise
    update("state = 'sent', attempts = attempts + 1, last_error = null")


def send_test(workspace: Workspace, channels: list[str]) -> tuple[list[str], list[str]]:
    """A line for each channel that took a test message, and for each that did not."""
    from predigest.delivery.digest import trial_digest

    return _broadcast(workspace, channels, trial_digest(workspace))


def alert(run: Run) -> None:
    """Tells the channels that ask for it that the run failed."""
    channels = [name for name, channel in run.workspace.config.channels.items() if channel.alerts]
    if channels and not run.request.dry_run and run.request.days:
        from predigest.delivery.digest import failure_digest

        digest = failure_digest(run.workspace, max(run.request.days), run.summary.failures)
        for line in _broadcast(run.workspace, channels, digest)[1]:
            run.reporter.say(f"The alert did not reach {line}")


def _broadcast(workspace: Workspace, channels: list[str], digest: Any) -> tuple[list[str], list[str]]:
    from predigest.delivery.channels import DeliveryError, send

    sent, failed = [], []
    for name in channels:
        try:
            send(workspace.config.channels[name], digest)
            sent.append(f"{name}: sent")
        except DeliveryError as error:
            failed.append(f"{name}: {error}")
    return sent, failed

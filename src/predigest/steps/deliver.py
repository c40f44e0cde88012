"""Sends new revisions to the configured channels. A ledger keeps each from being sent twice, or lost."""

from typing import Any

from predigest.steps.run import Run
from predigest.warehouse.database import literal, records, sql_files


def deliver(run: Run) -> None:
    """A delivery that fails stays pending for the next run. It never fails the run."""
    channels = run.workspace.config.channels
    if not channels:
        return
    if run.request.deliver:
        _enqueue(run)
        broken: set[str] = set()
        for row in records(run.db, sql_files("statements")["pending_deliveries"]):
            if row["channel"] in channels and row["channel"] not in broken and not _send(run, row):
                broken.add(row["channel"])  # its other messages wait too, in order
    if run.summary.failures:
        alert(run)


def _enqueue(run: Run) -> None:
    """Due are the days asked for, and the revisions of days that a channel has already been sent."""
    for name, channel in run.workspace.config.channels.items():
        topics = [settings.topic for settings in run.workspace.select_topics(run.request.topic)]
        topics = [topic for topic in topics if topic in (channel.topics or topics) and topic not in run.summary.failures]
        values = {"channel": name, "topics": topics, "days": run.request.days}
        run.db.execute("".join(f"set variable {key} = {literal(value)};" for key, value in values.items()))
        run.db.execute(sql_files("statements")["enqueue_deliveries"])


def _send(run: Run, row: dict[str, Any]) -> bool:
    from predigest.delivery.channels import DeliveryError, send
    from predigest.delivery.digest import brief_digest

    key = " and ".join(f"{column} = {literal(row[column])}" for column in ("channel", "topic", "day", "revision"))

    def update(changes: str) -> None:
        run.db.execute(f"update deliveries set {changes}, updated_at = now() where {key}")

    digest = brief_digest(run.workspace, row["json"], row["revision"], row["changes"] if row["was_sent_before"] else "")
    name = f"{row['topic']} {row['day']} to {row['channel']}"
    try:
        send(run.workspace.config.channels[row["channel"]], digest, row["parts_sent"], lambda n: update(f"parts_sent = {n}"))
    except DeliveryError as error:
        update(f"attempts = attempts + 1, last_error = {literal(str(error))}")
        run.summary.warnings.append(f"not delivered: {name}: {error}. It stays pending for the next run")
        return False
    update("state = 'sent', attempts = attempts + 1, last_error = null")
    run.summary.notices.append(f"Delivered: {name}")
    return True


def alert(run: Run) -> None:
    """Tells the channels that ask for it that the run failed."""
    channels = {name: channel for name, channel in run.workspace.config.channels.items() if channel.alerts}
    if not channels or run.request.dry_run:
        return
    from predigest.delivery.channels import DeliveryError, send
    from predigest.delivery.digest import failure_digest

    digest = failure_digest(run.workspace, max(run.request.days), run.summary.failures)
    for name, channel in channels.items():
        try:
            send(channel, digest)
        except DeliveryError as error:
            run.reporter.say(f"The alert did not reach {name}: {error}")

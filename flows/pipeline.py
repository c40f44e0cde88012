"""The pipeline, defined once. Prefect and `--direct` differ only in how they call a step."""

from collections.abc import Callable
from typing import NamedTuple

from predigest.steps.archive import archive
from predigest.steps.deliver import deliver
from predigest.steps.documents import land_documents
from predigest.steps.extract import extract
from predigest.steps.gate import gate
from predigest.steps.land import land_notes
from predigest.steps.ledger import close_run, open_run
from predigest.steps.model import model, plan
from predigest.steps.publish import publish
from predigest.steps.render import render
from predigest.steps.run import Reporter, Request, Run, Summary
from predigest.steps.site import update_site
from predigest.workspace import Workspace


class Step(NamedTuple):
    name: str
    action: Callable[[Run], None]
    retries: int = 0  # after a file system error, for the steps that can simply be taken again


READING = (
    Step("land-notes", land_notes, retries=2),
    Step("land-documents", land_documents, retries=2),
    Step("extract-and-validate", extract),
)
BRIEFING = (Step("plan", plan), Step("model", model), Step("gate", gate), Step("render", render))
PUBLISHING = (
    Step("archive", archive, retries=2),
    Step("close-run", close_run),
    Step("publish-history", publish, retries=2),
    Step("update-site", update_site, retries=2),
    Step("deliver", deliver),
)


def call_directly(step: Step, run: Run) -> None:
    step.action(run)


def run_pipeline(
    workspace: Workspace, request: Request, reporter: Reporter, call: Callable[[Step, Run], None] = call_directly
) -> Summary:
    """A dry run works on a scratch copy of the warehouse and stops before anything is published."""
    with open_run(workspace, request, reporter) as run:
        for step in READING + BRIEFING + (() if request.dry_run else PUBLISHING):
            call(step, run)
        return run.summary

"""A workspace that a test can fill and drive. All notes in the tests are invented."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from datetime import date, datetime
from typing import NamedTuple
from unittest import mock

from predigest.cli.main import main
from predigest.flows.pipeline import READING
from predigest.steps.ledger import open_run
from predigest.steps.run import LogReporter, Request, days_between
from predigest.warehouse.database import records
from predigest.warehouse.history import open_history
from predigest.warehouse.models import Models
from predigest.workspace import Workspace

DAY = "2026-03-05"
FILED = "2601.90001"
DOCUMENT = f"""# Serving

v1, updated 2026-01-10 09:00

## 1. KV cache

- **Lantern** (arXiv:{FILED}) evicts KV cache entries by attention score.

## 2. Quantization

- Weights at four bits keep most of the accuracy.
"""


def paper(number, name=None, text="It evicts stale entries from the KV cache as the context grows."):
    """An item about the paper 2603.9000N."""
    return f"## {name or f'Work{number}X'}\n\narXiv:{pid(number)}\n\n{text}\n\n"


def pid(number):
    return f"2603.{90000 + number}"


def ids(rows):
    return sorted(row["arxiv_id"] for row in rows)


def wait_for(condition, pause=0.5, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return result


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Space:
    def __init__(self, root):
        self.root = root

    @classmethod
    def new(cls, root):
        space = cls(root)
        space.configure()
        space.write("doc.md", DOCUMENT)
        return space

    def configure(self, top='timezone = "UTC"', topic='keywords = ["*"]', more=""):
        self.write("predigest.toml", f'{top}\n[topics.t]\nliving_doc = "doc.md"\n{topic}\n{more}\n')

    def write(self, path, content, modified=None):
        target = self.root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content if isinstance(content, bytes) else content.encode())
        if modified:
            os.utime(target, (datetime.fromisoformat(modified).timestamp(),) * 2)
        return target

    def note(self, content, producer="ann", name=DAY):
        return self.write(f"inbox/{producer}/{name}.md", content)

    def cli(self, *arguments, expect=0, stdin=""):
        """The command line, in this process."""
        out, err, code = io.StringIO(), io.StringIO(), 0
        argv = ["predigest", *map(str, arguments), "--workspace", str(self.root)]
        piped = io.TextIOWrapper(io.BytesIO(stdin.encode()))
        with mock.patch.multiple(sys, argv=argv, stdin=piped), redirect_stdout(out), redirect_stderr(err):
            try:
                main()
            except SystemExit as stop:
                code = stop.code
        assert code == expect, err.getvalue() + out.getvalue()
        return Outcome(code, out.getvalue(), err.getvalue())

    def spawn(self, *arguments, **options):
        """The command line, in a process group of its own."""
        command = [sys.executable, "-m", "predigest", *map(str, arguments), "--workspace", self.root]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen(command, start_new_session=True, **options)

    def run(self, day=DAY, *more, expect=0):
        return self.cli("run", "--day", day, "--direct", *more, expect=expect)

    def backfill(self, first, last, *more, expect=0):
        return self.cli("backfill", "--from", first, "--to", last, "--direct", *more, expect=expect)

    def text(self, day=DAY, suffix="md", topic="t"):
        return (self.root / f"briefs/{topic}/{day}.{suffix}").read_text("utf-8")

    def brief(self, day=DAY, topic="t"):
        return json.loads(self.text(day, "json", topic))

    def briefed(self, day=DAY):
        self.run(day)
        return self.brief(day)

    def archive(self):
        return {path.relative_to(self.root): path.read_bytes() for path in self.root.glob("briefs/*/????-??-??.*")}

    def sql(self, query):
        with open_history(Workspace.open(self.root)) as db:
            return db.execute(query).fetchall()

    @contextmanager
    def models(self, first=DAY, last=None):
        """Lands the notes, and gives a function from a model's name to its rows for those days."""
        workspace = Workspace.open(self.root)
        days = days_between(date.fromisoformat(first), date.fromisoformat(last or first))
        with open_run(workspace, Request("run", []), LogReporter(lambda _: None)) as run:
            for step in READING:
                step.action(run)
            models = Models(run.db, workspace.topics["t"], days)
            models.set_days("days", days)

            def rows(model, columns="*", order="all"):
                models.build(model)
                found = records(models.db, f"select {columns} from {model} order by {order}")
                return found if columns == "*" else [tuple(row.values()) for row in found]

            yield rows

    def model(self, name, columns="*", first=DAY, last=None, order="all"):
        with self.models(first, last) as rows:
            return rows(name, columns, order)

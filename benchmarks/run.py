"""Times predigest beside a bare Markdown parse of the same notes. It works on a scratch copy."""

import argparse
import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from data import Notes, invent, notes_by_day, repeat
from markdown_it import MarkdownIt

from predigest.claims.item import read_item
from predigest.claims.quantities import read_quantities
from predigest.reading.note import read_note
from predigest.warehouse.history import open_history
from predigest.workspace import Workspace

_PARSED_NOTES = 3000  # the bare parse is timed on about this many, and scaled by size


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(*arguments: object) -> tuple[float, float]:
    """The seconds that a Python command takes, and the peak memory of all its processes together, in GB."""
    environment = {name: value for name, value in os.environ.items() if name != "PREFECT_API_URL"}
    with tempfile.TemporaryFile() as log:
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=log, stderr=log, env=environment)
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(one.memory_info().rss for one in (parent, *parent.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    return time.perf_counter() - started, peak / 1e9


def bare_parse(notes: Notes) -> float:
    paths = [path for day in notes.values() for path in day]
    sample = paths[:: max(len(paths) // _PARSED_NOTES, 1)]
    parser, texts = MarkdownIt("commonmark").enable("table"), [path.read_text("utf-8", "replace") for path in sample]
    share = sum(path.stat().st_size for path in sample) / sum(path.stat().st_size for path in paths)
    gc.freeze()  # or the parse would pay for collecting over everything that this script has imported
    return timed(lambda: sum(len(parser.parse(text)) for text in texts)) / share


def row(name: str, seconds: float, memory: float | None = None, beside: str = "") -> None:
    print(f"| {name} | {seconds:.2f} | {f'{memory:.2f}' if memory else ''} | {beside} |", flush=True)


def pipeline(root: Path, topic: str, with_prefect: bool) -> None:
    notes = notes_by_day(root)
    *history, last = notes
    sizes = [path.stat().st_size for day in notes.values() for path in day]
    print(f"{len(sizes)} notes, {sum(sizes) / 1e6:.0f} MB, {len(notes)} days, {os.cpu_count()} cores\n")
    print("| What | Seconds | Peak GB | Beside |\n|---|--:|--:|---|")
    row("Bare parse by markdown-it-py", parse := bare_parse(notes))
    row("Import of Great Expectations", start_up := measure("-c", "import great_expectations")[0])

    def predigest(*arguments: object) -> tuple[float, float]:
        return measure("-m", "predigest", *arguments, "--topic", topic, "--workspace", root)

    held = {path: path.read_bytes() for path in notes[last]}
    for path in held:
        path.unlink()
    backfill = ("backfill", "--from", history[0], "--to", history[-1])
    if with_prefect:
        row("Cold backfill through Prefect", *predigest(*backfill))
        for made in (".predigest", "briefs"):
            shutil.rmtree(root / made)
    cold = predigest(*backfill, "--direct")
    row("Cold backfill", *cold, f"{cold[0] / parse:.2f} of the parse")
    for path, content in held.items():
        path.write_bytes(content)
    daily, rerun = (predigest("run", "--day", last, "--direct", "--no-deliver") for _ in range(2))
    row("One more day", *daily, f"{daily[0] / start_up:.2f} of the import")
    row("Rerun with nothing changed", *rerun, f"{rerun[0] / parse:.3f} of the parse")
    cookbook = (Path(__file__).parents[1] / "docs/cookbook.md").read_text("utf-8")
    with open_history(Workspace.open(root)) as db:
        queries = re.findall("(?s)```sql\n(.*?)```", cookbook)
        row("Slowest cookbook query", max(timed(lambda query=query: db.execute(query).fetchall()) for query in queries))


def long_lines() -> None:
    """Linear reading takes about ten times as long on a line that is ten times as long."""

    def read(line: str) -> None:
        read_quantities(line)
        for item in read_note(line).items:
            read_item(item)

    units = ("1", "1,", "1.", "1-", "1% ", "1→", "(1", "from 1 to ", "2603.90001 ")
    short, long = (sum(timed(lambda u=u, n=n: read(u * (n // len(u)))) for u in units) for n in (20_000, 200_000))
    row("Nine 200 KB lines of digits and punctuation", long, None, f"{long / short:.1f} times the same at 20 KB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workspace", type=Path, help="default: invented notes")
    parser.add_argument("--copies", type=int, default=1, help="repeat the workspace's notes back through time")
    parser.add_argument("--days", type=int, default=357, help="of invented notes")
    parser.add_argument("--topic", help="default: the first")
    parser.add_argument("--prefect", action="store_true", help="also time the backfill through Prefect")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="predigest-benchmark-") as scratch:
        root = Path(scratch) / "workspace"
        if options.workspace:
            repeat(options.workspace, root, options.copies)
        else:
            invent(root, options.days)
        pipeline(root, Workspace.open(root).select_topics(options.topic)[0].topic, options.prefect)
    long_lines()


if __name__ == "__main__":
    main()

"""Workspaces to measure on: invented notes, or the notes of a real workspace repeated back through time."""

import random
import re
import shutil
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from predigest.reading.dates import stamp_in_path
from predigest.reading.text import decode
from predigest.steps.scan import scan
from predigest.workspace import Workspace

Notes = dict[date, list[Path]]

_ID = re.compile(r"(?<![0-9.])([0-9]{2})(0[1-9]|1[0-2])\.([0-9]{5})(?![0-9])")
_AREAS = ["KV cache", "speculative decoding", "quantization", "batching", "birdsong", "soil chemistry", "typography"]
_WORDS = [
    "sparse",
    "layered",
    "late",
    "shared",
    "adaptive",
    "budget",
    "routing",
    "eviction",
    "draft",
    "prefix",
    "index",
]
_PROSE = [
    "The {a} {b} keeps what later steps of {area} need, and drops the rest before it costs anything.",
    "Existing work on {area} suffers once the {a} {b} outgrows the device.",
    "我们提出一种 {a} {b} 方法，先估计每个部分的作用，再决定保留哪些，整个过程不需要额外训练。",
    "作者认为这一思路也适用于 {area}，不过论文只讨论了其中一种情形，其余留给了后续工作。",
    "The ablation removes the {a} {b}, and the authors discuss at length why the gain then disappears.",
]
_FIGURES = ["On Opal-{n}B, latency falls by {n}.5%.", "在 H100 上吞吐从 {n}0 提高到 {n}00 tokens/s（10×）。"]


def invent(root: Path, days: int) -> None:
    """Seventeen notes a day, of about 11 KB each, in three layouts and two languages."""
    chance = random.Random(1)

    def title(area: str) -> str:
        first, *rest = chance.sample(_WORDS, 4)
        return f"{first.title()}{chance.randrange(10**6)}: {' '.join(rest).title()} for {area}"

    def lines(area: str, count: int) -> str:
        forms = [chance.choice(_FIGURES if chance.random() < 0.1 else _PROSE) for _ in range(count)]
        return "".join(
            f"- {form.format(area=area, a=chance.choice(_WORDS), b=chance.choice(_WORDS), n=chance.randint(2, 90))}\n"
            for form in forms
        )

    def note(layout: int, day: date, number: int) -> str:
        papers = [(f"{day:%y%m}.{day.day * 2000 + number * 20 + n:05}", chance.choice(_AREAS)) for n in range(12)]
        if layout == 0:
            return "".join(f"## {title(area)} ★★★★\n\n- arXiv: {paper}\n{lines(area, 8)}\n" for paper, area in papers)
        if layout == 1:
            return "".join(f"**{title(area)}**\n\n- 链接：{paper}\n{lines(area, 8)}\n" for paper, area in papers)
        paper, area = papers[0]
        parts = "".join(f"## {part}\n\n{lines(area, 26)}\n" for part in ("动机", "方法", "结果", "局限"))
        return f'---\ntitle: "{title(area)}"\narxiv: {paper}\nscore: 8\n---\n\n{parts}'

    document = "".join(
        f"## {n}. {area}\n\n"
        + "".join(f"- [{title(area)}](https://arxiv.org/abs/1501.{n}{k:04})\n" for k in range(200))
        for n, area in enumerate(_AREAS[:4], 1)
    )
    _write(root / "organized/knowledge/serving.md", f"# Serving\n\nv1, updated 2015-02-01\n\n{document}")
    _write(root / "predigest.toml", f'timezone = "UTC"\n[topics.serving]\nkeywords = {_AREAS[:4]}\n')
    for day in (date(2026, 3, 8) - timedelta(n) for n in range(days)):
        for number in range(17):
            _write(root / f"inbox/agent{min(number, 5)}/{day}-note{number}.md", note(min(number // 2, 2), day, number))


def repeat(source: Path, root: Path, copies: int) -> None:
    """A copy of the workspace's inputs. Each earlier repetition of its notes has its own bytes and arXiv ids."""
    shutil.copytree(source, root, ignore=shutil.ignore_patterns(".predigest", "briefs", "site"))
    for path in (root, *root.rglob("*")):
        path.chmod(path.stat().st_mode | 0o200)
    notes, inbox = notes_by_day(root), root / Workspace.open(root).config.inbox
    span = (max(notes) - min(notes)).days + 1
    for copy in range(1, copies):

        def older(found: re.Match[str], copy: int = copy) -> str:
            year, month = divmod(max(int(found[1]) * 12 + int(found[2]) - 2 - copy * span // 30, 15 * 12), 12)
            return f"{year:02}{month + 1:02}.{(int(found[3]) + 7919 * copy) % 99999 + 1:05}"

        for day, paths in notes.items():
            for number, path in enumerate(paths):
                name = f"{day - timedelta(copy * span)}-note{number}.md"
                text = _ID.sub(older, decode(path.read_bytes())[0])
                _write(inbox / path.relative_to(inbox).parts[0] / name, f"{text}\n\nCopy {copy}\n")


def notes_by_day(root: Path) -> Notes:
    """The notes whose path has a date."""
    notes: Notes = defaultdict(list)
    for found in scan(Workspace.open(root)):
        if found.kind == "note" and (day := stamp_in_path(found.below).day):
            notes[day].append(Path(found.location))
    return {day: sorted(notes[day]) for day in sorted(notes)}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")

"""Builds the site from history and the archived pages. A manifest of each page's inputs says what to rewrite."""

import re
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

import orjson

from predigest.briefing.escaping import paper_page, readable
from predigest.briefing.facts import Rows
from predigest.briefing.templating import look_for_overrides, render_template
from predigest.briefing.wording import wording
from predigest.errors import PredigestError, UsageError
from predigest.files import write_if_changed
from predigest.pages.charts import heat_of, trend_of
from predigest.warehouse.database import Database, literal, records, scalar
from predigest.warehouse.history import open_history
from predigest.warehouse.reports import report, timelines
from predigest.workspace import Workspace, revision_path

_FEED_ENTRIES = 30
_MANIFEST = ".manifest.json"


def build_site(workspace: Workspace) -> int:
    """Returns how many files it wrote."""
    look_for_overrides()
    with open_history(workspace) as db:
        return _Site(workspace, db).build()


class _Site:
    def __init__(self, workspace: Workspace, db: Database) -> None:
        self.workspace, self.db, self.config = workspace, db, workspace.config.site
        self.folder = workspace.root / workspace.relative(self.config.folder)
        self.recipe = f"{workspace.recipe}/{self.config.model_dump_json()}"
        manifest = self.folder / _MANIFEST
        if not manifest.exists() and (self.folder / "index.html").exists():
            raise UsageError(
                f"{self.folder} holds a site that predigest did not make; set site.folder to another place"
            )
        self.before: dict[str, str] = orjson.loads(manifest.read_bytes()) if manifest.exists() else {}
        self.after: dict[str, str] = {}
        self.written = 0

    def build(self) -> int:
        write_if_changed(self.folder / _MANIFEST, orjson.dumps(self.before))
        topics = [
            self._topic(name, list(days))
            for name, days in groupby(report(self.db, "site_days"), lambda day: day["topic"])
        ]
        language = self.workspace.config.language or (topics[0]["language"] if topics else "en")
        self._page("index.html", "site/index.html.j2", language, topics=topics)
        for paper in timelines(self.db, None).values():
            self._page(paper_page(paper["arxiv_id"]), "site/paper.html.j2", language, paper=paper)
        for asset in ("page.css", "site/search.js"):
            self._page(Path(asset).name, asset, language)
        index = orjson.dumps([_search_entry(row) for row in report(self.db, "site_search")]).decode()
        self._file("search-index.js", index, lambda: f"window.searchIndex = {index};\n")
        for name in self.before.keys() - self.after.keys():
            if (self.folder / name).resolve().is_relative_to(self.folder.resolve()):
                (self.folder / name).unlink(missing_ok=True)
        write_if_changed(self.folder / _MANIFEST, orjson.dumps(self.after))
        return self.written

    def _file(self, name: str, inputs: Any, make: Callable[[], str]) -> None:
        self.after[name] = sha256(orjson.dumps([self.recipe, inputs])).hexdigest()[:16]
        if self.before.get(name) != self.after[name] or not (self.folder / name).exists():
            self.written += write_if_changed(self.folder / name, make().encode())

    def _render(self, template: str, language: str, **data: Any) -> str:
        def uuid(name: str) -> str:
            return uuid5(NAMESPACE_URL, f"predigest:{self.config.title}/{name}").urn

        return render_template(
            self.workspace.templates, template, say=wording(language), site=self.config.title, uuid=uuid, **data
        )

    def _page(self, name: str, template: str, language: str, **data: Any) -> None:
        self._file(
            name, [language, data], partial(self._render, template, language, top="../" * name.count("/"), **data)
        )

    def _topic(self, topic: str, days: Rows) -> dict[str, Any]:
        folder, mine = f"topics/{topic}", f"where topic = {literal(topic)}"
        latest = f"{mine} and day = {literal(days[-1]['day'])} order by revision desc"
        language = scalar(self.db, f"select json ->> 'language' from briefs {latest}")
        pending = records(
            self.db, f"from pending_papers {mine} order by first_day desc, stars desc nulls last, arxiv_id"
        )
        heat = heat_of(days, records(self.db, f"from producer_coverage {mine}"))
        base = f"{self.config.url.rstrip('/')}/{quote(folder)}/" if self.config.url else ""
        self._page(
            f"{folder}/index.html",
            "site/topic.html.j2",
            language,
            topic=topic,
            days=days,
            trend=trend_of(days),
            heat=heat,
        )
        self._page(f"{folder}/pending.html", "site/pending.html.j2", language, topic=topic, papers=pending)
        self._page(
            f"{folder}/feed.xml", "site/feed.xml.j2", language, topic=topic, days=days[-_FEED_ENTRIES:], base=base
        )
        names = [None, *(day["day"] for day in days), None]
        for earlier, day, later in zip(names, days, names[2:], strict=False):
            source = self.workspace.briefs / topic / f"{day['day']}.html"
            around = {"day": day, "earlier": earlier, "later": later}
            inputs = [language, around, _archived(source).stat().st_mtime_ns]
            self._file(f"{folder}/{source.name}", inputs, partial(self._brief_page, source, language, around))
            for revision in range(1, day["revision"]):
                kept = _archived(revision_path(self.workspace.briefs, topic, day["day"], revision, "html"))
                self._file(f"{folder}/revisions/{kept.name}", None, partial(kept.read_text, "utf-8"))
        return {"name": topic, "language": language, "latest": days[-1], "days": len(days), "pending": len(pending)}

    def _brief_page(self, source: Path, language: str, around: dict[str, Any]) -> str:
        page, label = source.read_text("utf-8"), wording(language)("site_timeline")
        page = re.sub(
            r"<!--paper:([\w./-]+)-->",
            lambda found: f' <a href="../../{paper_page(found[1])}" title="{label}">◷</a>',
            page,
        )
        for place in ("top", "bottom"):
            page = page.replace(f"<!--site:{place}-->", self._render(f"site/brief_{place}.html.j2", language, **around))
        return page


def _archived(path: Path) -> Path:
    if not path.exists():
        raise PredigestError(f"{path} is missing; the next run restores it")
    return path


def _search_entry(row: dict[str, Any]) -> list[str]:
    title, text = readable(row["title"] or row["key"]), row["text"] or ""
    if row["kind"] == "paper":
        return [paper_page(row["key"]), title, f"arXiv {row['key']} · {row['day']}", text]
    return [
        f"topics/{quote(row['topic'])}/{row['day']}.html#increment-{row['key']}",
        title,
        f"{row['topic']} · {row['day']}",
        text,
    ]

"""Composes a day's brief, in the shape of its JSON, from the rows that the models give."""

from collections import defaultdict
from datetime import date
from typing import Any

from predigest.briefing.accounts import cards_of, flag_of, queue_of, source_of, status_of
from predigest.briefing.facts import Row, Rows
from predigest.briefing.placement import Placement, Placer
from predigest.briefing.points import Sentence, candidates, highlight, key_points
from predigest.briefing.series import Numberer, RunningSeries
from predigest.briefing.wording import wording
from predigest.config import Settings
from predigest.reading.arxiv import ID_SPELLING
from predigest.reading.authors import authors_in
from predigest.reading.document import Entry, Section
from predigest.reading.passages import unpack
from predigest.reading.text import clip, letters
from predigest.reading.titles import clean_title, name_in, short_title

FORMAT = 1
_ADJACENT_POINTS = 2


class Composer:
    """`facts` holds the day's rows of each model in `FACTS`, in order."""

    def __init__(self, settings: Settings, facts: dict[str, Rows], placer: Placer | None, series: list[RunningSeries]):
        self.settings, self.facts, self.placer = settings, facts, placer
        self.header = facts["day_headers"][0]
        self.say = wording(self.header["language"])
        self.numberer = Numberer(series)
        self.flags = [flag_of(row, self.say) for row in facts["flags"]]
        self.texts, self.citations, self.agreements = (
            _grouped(facts[name], "story_key") for name in ("story_texts", "established_citations", "agreements")
        )
        self.flagged_lines: dict[tuple[str, int], list[Row]] = defaultdict(list)
        for flag in self.flags:
            for at in flag["evidence"] if flag["kind"] in ("conflict", "arithmetic") else ():
                self.flagged_lines[at["path"], at["line"]].append(flag)
        losing_sides = [side for flag in self.flags for side in flag.get("values", [])[1:]]
        self.outvoted = {(at["path"], at["line"]) for side in losing_sides for at in side["at"]}
        self._stories: dict[str, tuple[list[Sentence], Placement]] = {}

    def compose(self, day: date) -> Row:
        """The whole brief."""
        header, papers, sources = self.header, self.facts["paper_list"], self.facts["day_sources"]
        ranks = _grouped(self.facts["increments"], "rank")
        coverage_keys = ("producer", "notes", "empty", "share", "absent_days", "on_topic_items", "is_concentrated")
        brief = {
            "format": FORMAT,
            "topic": self.settings.topic,
            "day": str(day),
            "language": header["language"],
            "owner": self.settings.owner,
            "window": {"opens": header["opens_at"], "closes": header["closes_at"], "timezone": self.settings.timezone},
            "baseline": header["baseline"] and {k: v for k, v in header["baseline"].items() if k != "source_id"},
            "status": {},
            "net_new": [self._net_new(paper) for paper in papers if paper["status"] == "net_new"],
            "carried_over": [self._carried_over(paper) for paper in papers if paper["status"] != "net_new"],
            "increments": [self._increment(ranks[rank]) for rank in sorted(ranks)],
            "flags": self.flags,
            "coverage": [{key: row[key] for key in coverage_keys} for row in self.facts["coverage"]],
            "sources": [source_of(row, self.say) for row in sources],
            "cards": cards_of(sources),
            "queue": header["queue"] and queue_of(header["queue"], self.facts["queue_entries"]),
        }
        brief["status"] = status_of(brief, header["notes"], self.say)
        return brief

    def _story(self, key: str, title: str, paper: str | None) -> tuple[list[Sentence], Placement]:
        if key not in self._stories:
            sentences = candidates(self.texts.get(key, []), self.say.language, self.outvoted)
            about = " ".join([sentence.plain for sentence in sentences if sentence.role != "risk"][:7])[:700]
            placement = self.placer.place(title, about, paper) if self.placer else Placement([], [], None)
            self._stories[key] = sentences, placement
        return self._stories[key]

    def _paper(self, paper: Row) -> Row:
        title = paper["title"] or _title_from(paper["quote"])
        return {
            "arxiv_id": paper["arxiv_id"],
            "title": title,
            "stars": _stars(paper["stars"]),
            "producers": paper["producers"],
        }

    def _carried_over(self, paper: Row) -> Row:
        return self._paper(paper) | {key: paper[key] for key in ("reason", "first_day", "baseline_line")}

    def _net_new(self, paper: Row) -> Row:
        row = self._paper(paper)
        sentences, placement = self._story("arxiv:" + paper["arxiv_id"], row["title"], paper["arxiv_id"])
        best = highlight(sentences)
        point = best and self._point(best) | {"text": clip(best.text, 150)}
        name = name_in(row["title"]) if point and len(row["title"]) > 60 else ""
        texts = [text for text in self.texts.get("arxiv:" + paper["arxiv_id"], []) if text["text"]]
        return row | {
            "has_title": bool(paper["title"]),
            "authors": next(filter(None, (authors_in(unpack(text["text"], text["layout"])) for text in texts)), []),
            "sections": [section.heading for section in placement.sections],
            "filing": [_filing(section) for section in placement.sections],
            "subject": self.say("subject", name=name or row["title"], point=point["text"]) if point else row["title"],
            "highlight": point,
            "source": {key: paper[key] for key in ("path", "line", "producer")},
            "same_work": placement.same_work and self._entry(placement.same_work),
        }

    def _increment(self, members: Rows) -> Row:
        leader, is_main = members[0], members[0]["tier"] == "main"
        stories = [self._story(member["story_key"], member["title"], member["arxiv_id"]) for member in members]
        keys = [member["story_key"] for member in members]
        points = []
        for member, (sentences, _) in zip(members, stories, strict=True):
            limit = (6 if is_main else _ADJACENT_POINTS) // len(members) or 1
            about = {"about": short_title(member["title"]).partition(", ")[0]} if len(members) > 1 else {}
            points += [self._point(sentence) | about for sentence in key_points(sentences, limit)]
        title = leader["title"] if len(members) == 1 else " + ".join(short_title(member["title"]) for member in members)
        sections = _interleave([placement.sections for _, placement in stories])[:3]
        flags = [flag for flag, row in zip(self.flags, self.facts["flags"], strict=True) if row["story_key"] in keys]
        is_disputed = any(flag["kind"] in ("conflict", "arithmetic") or flag["risk"] == "high" for flag in flags)
        told = " ".join(point["text"] for point in points)
        sources = sorted({(row["path"], row["line"], row["producer"]) for key in keys for row in self.texts[key]})
        return {
            "rank": leader["rank"],
            "tier": leader["tier"],
            "title": title,
            "category": sections[0].name if sections else None,
            "arxiv_ids": [member["arxiv_id"] for member in members if member["is_listed"]],
            "links": [member["url"] for member in members if member["url"] and not member["arxiv_id"]],
            "stars": _stars(max((member["stars"] for member in members if member["stars"] is not None), default=None)),
            "score": leader["score"],
            "why": self._why(leader),
            "producers": sorted({producer for member in members for producer in member["producers"]}),
            "sections": [section.heading for section in sections],
            "filing": [_filing(section) for section in sections],
            "series": self.numberer.propose(title, told, sections, is_disputed) if is_main else [],
            "sources": [{"path": path, "line": line, "producer": producer} for path, line, producer in sources],
            "points": points,
            "nearest": [self._entry(entry) for entry in _interleave([p.nearest for _, p in stories])[:2]],
            "same_work": next((self._entry(p.same_work) for _, p in stories if p.same_work), None),
            "cites": [self._cited(row) for key in keys for row in self.citations.get(key, [])],
            "agreements": [_agreement(row) for key in keys for row in self.agreements.get(key, [])],
            "flags": [flag["number"] for flag in flags],
        }

    def _why(self, story: Row) -> str:
        say, novelty = self.say, "why_new_paper" if story["arxiv_id"] else "why_new_story"
        parts = [say(novelty) if story["is_fresh"] else say("why_told", day=story["first_told_on"])]
        if len(story["producers"]) > 1:
            parts.append(say("why_producers", n=len(story["producers"])))
        if story["figures"]:
            parts.append(say("why_figures"))
        if self.settings.keywords != ["*"] and (story["fit"] >= 1 or story["fit"] < 0.4):
            parts.append(say("why_on_topic" if story["fit"] >= 1 else "why_in_passing"))
        return say.series(parts)

    def _flags_on(self, sentence: Sentence) -> Rows:
        flags = self.flagged_lines.get((sentence.source["path"], sentence.line), [])
        return [flag for flag in flags if any(at["value"] in sentence.plain for at in flag["evidence"])]

    def _point(self, sentence: Sentence) -> Row:
        source = sentence.source
        return {
            "text": sentence.text,
            "path": source["path"],
            "line": sentence.line,
            "producer": source["producer"],
            "role": sentence.role,
            "flags": [flag["number"] for flag in self._flags_on(sentence)],
        }

    def _entry(self, entry: Entry) -> Row:
        return {"title": clip(entry.title, 70), "path": self.header["baseline"]["path"], "line": entry.line}

    def _cited(self, row: Row) -> Row:
        title = short_title(row["name"])
        return {
            "arxiv_id": row["arxiv_id"],
            "title": title,
            "path": self.header["baseline"]["path"],
            "line": row["line"],
        }


def _grouped(rows: Rows, key: str) -> dict[Any, Rows]:
    groups: dict[Any, Rows] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


def _interleave(lists: list[list[Any]]) -> list[Any]:
    """Every list's first, then every list's second, and so on, without repeats."""
    ordered = [one[n] for n in range(3) for one in lists if n < len(one)]
    return list({id(value): value for value in ordered}.values())


def _stars(stars: float | None) -> float | None:
    return int(stars) if stars is not None and stars % 1 == 0 else stars


def _title_from(quote: str) -> str:
    """For a paper that the notes cite without naming it: the longest run of words beside its id."""
    runs = [clean_title(run.strip(" ()（）[]")) for run in ID_SPELLING.split(quote)]
    return clip(max(runs, key=lambda run: len(letters(run))), 70)


def _filing(section: Section) -> Row:
    return {"number": section.number, "name": section.name, "line": section.line}


def _agreement(row: Row) -> Row:
    witness = {key: row["witness"][key] for key in ("path", "line", "producer", "value")}
    return {"kind": row["kind"], "value": row["value"], "path": row["path"], "line": row["line"], "witness": witness}

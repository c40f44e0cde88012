"""The checks that need only the brief: its arithmetic, its counts, its lists and its window."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from predigest.audit.outline import Brief, Finding, papers_in, paths_in
from predigest.briefing.accounts import fault_message
from predigest.briefing.wording import wording
from predigest.claims.item import ClaimRow, read_block
from predigest.errors import UnreadableError
from predigest.reading.block import Block
from predigest.reading.dates import stamp_in_path, stamp_in_text
from predigest.reading.lexicon import lexicon, word_set
from predigest.validations.claims import judge_claims
from predigest.validations.tables import to_arrow

_COUNTERS = r"(?: ?[件条篇个项]| (?:arxiv )?(?:papers?|ids?))?"
_WINDOW_ENDS = re.compile(r" ?(?:→|->|~|至|到| to | – | — | - |–) ?(?=[0-9])")
_STATEMENT_END = re.compile(r" - |。|\. ")
_HOURS = re.compile(r"([0-9]{1,3}) ?(?:h\b|hours?|小时)")
_NAMES = {"net_new": "net-new papers", "carried_over": "carried-over papers", "main": "main increments"}


def audit_alone(brief: Brief) -> list[Finding]:
    """What a careful reader could find without the notes."""
    return [*_arithmetic(brief), *_counts(brief), *_lists(brief), *_window(brief)]


def _arithmetic(brief: Brief) -> list[Finding]:
    doubts = [block.plain.lower() for block in brief.parts["flags"]]
    lines = {block.line for block in brief.parts["flags"]}
    claims: list[ClaimRow] = [claim for block in brief.blocks if block.line not in lines for claim in read_block(block)]
    findings = []
    for claim in judge_claims(to_arrow("claims", [(1, 0, n, *claim) for n, claim in enumerate(claims)])).to_pylist():
        numbers = re.findall(r"[0-9][0-9.,]*[0-9]|[0-9]", f"{claim['written']} {claim['operands_written'] or ''}")
        is_own_flag = any(all(number in doubt for number in numbers) for doubt in doubts)
        if claim["fault"] and not is_own_flag and not _is_marked(brief, claim["line"]):
            detail = {"stated": claim["written"], "operands": claim["operands_written"]} | claim
            findings.append(Finding("arithmetic", claim["line"], fault_message(claim["fault"], detail, wording("en"))))
    return list(dict.fromkeys(findings))


def _is_marked(brief: Brief, line: int) -> bool:
    """Whether the line points the reader to one of the brief's flags."""
    return any(lexicon("audit.flag_pointer").find(block.plain.lower()) for block in brief.blocks if block.line == line)


def _counts(brief: Brief) -> list[Finding]:
    actual = {name: len(listing.papers) for name, listing in brief.listings.items()}
    actual |= {"main": brief.main_count} if brief.main_count else {}
    stating = brief.parts["header"] + brief.parts["status"] + brief.parts["increments"][:1]
    stating += [listing.title for listing in brief.listings.values()] + brief.parts["papers"][:1]
    findings = []
    for name, count in actual.items():
        words = "|".join(map(re.escape, sorted(word_set(f"audit.{name}"), key=len, reverse=True)))
        number = r"(?<![0-9])(?<![0-9][.:-])([0-9]{1,4})(?![0-9]|[.:-][0-9])"
        for block in {block.line: block for block in stating}.values():
            lower = block.plain.lower()
            found = re.search(rf"{number}{_COUNTERS} ?(?:{words})", lower) or re.search(
                rf"(?:{words})(?: papers| ids)?[ :(]{{0,3}}{number}", lower
            )
            if found and int(found[1]) != count:
                findings.append(
                    Finding("count", block.line, f"It states {found[1]} {_NAMES[name]}, but lists {count}.")
                )
    return findings


def _lists(brief: Brief) -> list[Finding]:
    if not brief.listings:
        return []
    new, carried = (
        brief.listings[name].papers if name in brief.listings else {} for name in ("net_new", "carried_over")
    )
    findings = [
        Finding("both_lists", carried[paper], f"{paper} is listed as both net-new and carried over.")
        for paper in new
        if paper in carried
    ]
    unlisted: dict[str, int] = {}
    for block in brief.parts["increments"]:
        # Flattening leaves several bullets on one line, so it is the statement that has to name the other document.
        quoted = " ".join(one for one in _STATEMENT_END.split(block.plain.lower()) if lexicon("audit.quoted").find(one))
        for paper in papers_in(block):
            if paper not in new and paper not in carried and paper not in quoted:
                unlisted.setdefault(paper, block.line)
    return findings + [
        Finding("unlisted", line, f"{paper} is cited in an increment, but is in neither list.")
        for paper, line in unlisted.items()
    ]


def _stated_window(brief: Brief) -> tuple[Block, datetime | None, datetime] | None:
    """The line that states the window, its opening if that is given, and its end."""
    for block in brief.parts["header"] + brief.parts["status"]:
        lower = block.plain.lower()
        for _, end, _ in lexicon("audit.window").find(lower):
            with suppress(UnreadableError):
                stamps = [stamp_in_text(side) for side in _WINDOW_ENDS.split(block.plain[end:], maxsplit=1)]
                first, last = stamps[0], stamps[-1]
                if (day := last.day or first.day or brief.day) and (last.day or last.clock):
                    closes = datetime.combine(day, last.clock or time.max)
                    if len(stamps) == 2:
                        opens = datetime.combine(first.day or day, first.clock or time())
                        return block, opens - timedelta(opens >= closes), closes
                    hours = _HOURS.search(lower, end)
                    return block, closes - timedelta(hours=int(hours[1])) if hours else None, closes
    return None


def _window(brief: Brief) -> list[Finding]:
    window = _stated_window(brief)
    if not window:
        return []
    block, opens, closes = window
    outside: dict[str, list[str]] = {"after": [], "before": []}
    cited = [
        path for part in ("increments", "papers", "sources") for one in brief.parts[part] for path in paths_in(one)
    ]
    for path in dict.fromkeys(cited):
        with suppress(UnreadableError):
            stamp = stamp_in_path(path)
            if stamp.day and stamp.offset_minutes is None:  # with an offset, it would take the window's zone to tell
                if datetime.combine(stamp.day, stamp.clock or time()) > closes:
                    outside["after"].append(path)
                elif opens and datetime.combine(stamp.day, stamp.clock or time.max) < opens:
                    outside["before"].append(path)
    edges = {"after": f"end at {closes:%Y-%m-%d %H:%M}", "before": f"opening at {opens or closes:%Y-%m-%d %H:%M}"}
    return [
        Finding(
            "window",
            block.line,
            f"{len(paths)} {'note is' if len(paths) == 1 else 'notes are'} stamped {side} "
            f"the stated window's {edges[side]}: {', '.join(paths)}",
        )
        for side, paths in outside.items()
        if paths
    ]

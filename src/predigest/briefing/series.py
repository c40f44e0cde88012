"""The living document's running series (`第 27 件`, `反方 #88`, `O197`, a numbered list), and their next numbers."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from predigest.config import Series
from predigest.reading.document import Document, Entry, Section
from predigest.reading.lexicon import lexicon
from predigest.reading.text import letters, narrow

_LABEL = re.compile(
    r"((?:[^\W\d_]{1,12}(?: [^\W\d_]{1,12})?[ -]?)?#? ?)([0-9]{1,5})( ?[件条篇项例个号]?)(?=[ :.、)]|$)(?!\.[0-9])"
)
_MIN_RUN = 3


@dataclass
class RunningSeries:
    name: str
    pattern: str  # the label, with `{n}` for its number
    last: int
    takes: str  # main, flagged, keywords or section
    section: Section | None = None
    keywords: list[str] = field(default_factory=list)
    is_pool: bool = False  # a collection of papers on one matter, which a paper filed nearby may join too


def find_series(document: Document, configured: list[Series]) -> list[RunningSeries]:
    """The configured series, then those that show in the entries."""
    text = "\n".join(entry.text for entry in document.entries)
    found = [
        RunningSeries(
            one.name, one.pattern, _highest(one.pattern, text), one.takes, _home(one.pattern, document), one.keywords
        )
        for one in configured
    ]
    runs: dict[tuple[Section, str], list[tuple[int, Entry]]] = defaultdict(list)
    for entry in document.entries:
        head = entry.blocks[0]
        label = _LABEL.match(head.plain)
        if entry.section.is_unfiled:
            continue
        if label and label[1].strip() and not label[1].lower().startswith(("v", "cve")):
            runs[entry.section, f"{label[1]}{{n}}{label[3].rstrip()}"].append((int(label[2]), entry))
        elif head.number is not None:
            runs[entry.section, "#{n}"].append((head.number, entry))
    described = {letters(one.pattern) for one in configured}
    sections_using = Counter(pattern for _, pattern in runs)
    for (section, pattern), run in runs.items():
        steps = [abs(second[0] - first[0]) for first, second in pairwise(run)]
        if (
            len(run) >= _MIN_RUN
            and steps.count(1) * 2 > len(steps)
            and (pattern == "#{n}" or letters(pattern) not in described)
        ):
            last = max(number for number, _ in run)
            if pattern != "#{n}" and sections_using[pattern] == 1 and not pattern.startswith("第"):
                last = max(last, _highest(pattern, text))  # a label this distinct may also be used in the prose
            found.append(_describe(section, pattern, last, [entry for _, entry in run]))
    return found


def _finder(pattern: str) -> re.Pattern[str]:
    before, _, after = (r"\s*".join(map(re.escape, part.split())) for part in narrow(pattern).partition("{n}"))
    return re.compile(rf"(?<![A-Za-z0-9]){before} ?([0-9]{{1,6}})(?![0-9]) ?{after}")


def _highest(pattern: str, text: str) -> int:
    return max(map(int, _finder(pattern).findall(text)), default=0)


def _home(pattern: str, document: Document) -> Section | None:
    finder = _finder(pattern)
    sections = Counter(entry.section for entry in document.entries if finder.search(entry.text))
    return sections.most_common(1)[0][0] if sections else None


def _describe(section: Section, pattern: str, last: int, entries: list[Entry]) -> RunningSeries:
    called = f"{section.name} {pattern}".lower()
    if lexicon("heading.counter_series").find(called):
        return RunningSeries("", pattern, last, "flagged", section)
    if lexicon("heading.watch_series").find(called):
        return RunningSeries(section.name, pattern, last, "main", section)
    is_pool = pattern != "#{n}"
    name = entries[0].group or (section.name if is_pool or len(section.name) < 12 else section.number or section.name)
    # A pool is about its acronym (KV) if most entries use it, and a register (CVE) if they open with it.
    words = [word for word in re.findall("[A-Za-z]{2,}", f"{name} {section.name}") if word.isupper()]
    texts = [entry.text if is_pool else entry.text[:6] for entry in entries]
    keywords = [word for word in words if sum(word in text for text in texts) * 2 > len(texts)]
    return RunningSeries(name, pattern, last, "section", section, keywords, is_pool)


class Numberer:
    """Hands out the next numbers within one brief, each once."""

    def __init__(self, series: list[RunningSeries]) -> None:
        self._series, self._given = series, Counter[int]()

    def propose(self, title: str, text: str, sections: list[Section], is_flagged: bool) -> list[dict[str, object]]:
        """The entries that a main increment would add."""
        proposals: list[dict[str, object]] = []
        for n, series in enumerate(self._series):
            if _takes(series, narrow(title), narrow(text), sections, is_flagged):
                self._given[n] += 1
                number = series.last + self._given[n]
                proposals.append(
                    {
                        "series": series.name,
                        "label": series.pattern.replace("{n}", str(number)),
                        "number": number,
                        "section": series.section.heading if series.section else None,
                    }
                )
        return proposals


def _takes(series: RunningSeries, title: str, text: str, sections: list[Section], is_flagged: bool) -> bool:
    def mentions(where: str) -> bool:
        return any(letters(keyword) in letters(where) for keyword in series.keywords)

    if series.takes == "section":
        if series.is_pool:
            return series.section in sections[:1] or mentions(title) or (series.section in sections and mentions(text))
        return series.section in sections[: 3 if series.keywords else 1] or mentions(f"{title} {text}")
    if series.takes == "keywords":
        return mentions(f"{title} {text}")
    return series.takes == "main" or is_flagged

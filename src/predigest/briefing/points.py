"""Key points: the few sentences across a story's sources that a reader most needs, each quoted as it stands."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from predigest.claims.doubts import may_doubt
from predigest.reading.arxiv import ID_SPELLING
from predigest.reading.lexicon import lexicon
from predigest.reading.passages import SILENT_ROLES, Passage, unpack
from predigest.reading.terms import terms
from predigest.reading.text import HAN_CHARACTER, narrow, quote_at, sentence_spans, width
from predigest.reading.titles import PART

ROLES = ("summary", "problem", "method", "finding", "figures", "impact", "risk")  # in reading order
_FIGURE = re.compile(
    r"[0-9](?<![A-Za-z][0-9])[0-9.,]{0,12} ?(?:[%×倍万亿→]|x\b|pp\b|个百分点|[KMk]? ?tok(?:en)?s?/|ms\b|q/h|美元)"
    r"|\$[0-9]+[.,0-9]*[MBK,]"
)
_NUMBER = re.compile(r"[0-9](?<![A-Za-z0-9.-][0-9])[0-9]*(?:[.,][0-9]+)*")
_LEAD_IN = re.compile(
    rf"(?i)[\s=:;,|·—–>*-]+|[•💡💎⚠✅🔥📌\ufe0f]+|[★⭐☆]+"
    rf"|(?:见|编号)?{ID_SPELLING.pattern[4:]}(?:一文)?(?=[\s=;,:]|$)|\[[ x]\]"
)
_AFTER_NAME = re.compile(r"\s*(?:[★⭐☆\ufe0f]+\s*|\([^()]{0,120}\)\s*){0,3}(?:[:—–-]|$|·)")
_BYLINE = re.compile(
    r"[A-Z][\w.'-]+(?: [A-Z][\w.'-]+){1,3}(?: et al\.?|(?:, ?[A-Z][\w.'-]+(?: [A-Z][\w.'-]+){0,3}){0,30}) ?(?:[—–]|$)"
)
_TRAILING_LINK = re.compile(r"[\s(]*https?://\S+\s*$")
_MARKUP = re.compile(r"[\\{}^=∈∑θ$_](?:(?<![$_])|(?<=\$)[^$]{1,60}\$|(?<=_)[a-z{])")
_ID = re.compile(r"\.(?<=[0-9]{4}\.)[0-9]{4,5}(?![0-9])")
_UNQUOTABLE = re.compile(r"https?://|<[A-Za-z/][^>]*$|[⬇❤👍]|[:：]$|\[\[|\.md\b")
_CUES = (
    "role",
    "cue.boilerplate",
    "cue.reasoning",
    "cue.dependent",
    "cue.refers_back",
    "cue.chatter",
    "cue.bookkeeping",
)
_PASSAGES_PER_ROLE = {"": 10, "summary": 4, "finding": 5, "figures": 5}
_SENTENCES_PER_PASSAGE = 9
_MIN_POINTS, _MAX_POINTS = 3, 6


@dataclass(slots=True)
class Sentence:
    role: str
    score: float
    text: str
    plain: str
    source: dict[str, Any]  # the row of `story_texts`
    line: int
    start: int  # within its line
    figures: int
    is_native: bool  # in the brief's language


def candidates(sources: list[dict[str, Any]], language: str, doubted: set[tuple[str, int]]) -> list[Sentence]:
    """The quotable sentences of a story's items, best first. Lines in `doubted` rank lower."""
    found: list[Sentence] = []
    for source in sources:
        if source["text"] is None:
            continue
        taken = Counter[str]()
        for position, passage in enumerate(unpack(source["text"], source["layout"])):
            if passage.role in SILENT_ROLES or passage.role == "aside":
                continue
            taken[passage.role] += 1
            if taken[passage.role] > _PASSAGES_PER_ROLE.get(passage.role, 2):
                continue
            if not passage.role and passage.text.startswith("⚠"):
                passage = passage._replace(role="risk")
            for order, (start, end) in enumerate(_spans(passage, source["title"] if not position else "")):
                if order < _SENTENCES_PER_PASSAGE and (sentence := _judge(passage, start, end, source, language)):
                    sentence.score -= 0.12 * min(order, 3) + 0.08 * taken[passage.role] + 2 * source["is_aside"]
                    sentence.score += 0.4 * (not order and taken[passage.role] == 1 and passage.role in ("", "summary"))
                    sentence.score -= 1.5 * ((source["path"], sentence.line) in doubted)
                    found.append(sentence)
    return sorted(found, key=lambda sentence: -sentence.score)


def _spans(passage: Passage, title: str) -> Iterator[tuple[int, int]]:
    text, start = passage.text, passage.body
    if passage.kind == "row":
        cells = text.split(" | ")
        if not title and len(text) < 70:  # a row of figures reads best whole
            yield 0, len(text)
            return
        start = 0
        for cell in cells if title else []:
            if width(cell) >= 24 and title not in cell:
                yield start, start + len(cell)
            start += len(cell) + 3
        return
    plain = narrow(text[:400])
    if part := PART.match(plain, start):
        start = part.end()
    at = text.find(title, start, start + len(title) + 24) if title else -1
    if at >= 0 and (after := _AFTER_NAME.match(plain, at + len(title))):
        start = after.end()
    elif byline := _BYLINE.match(plain, start):
        start = byline.end()
    yield from sentence_spans(text, start)


def _judge(passage: Passage, start: int, end: int, source: dict[str, Any], language: str) -> Sentence | None:
    plain = narrow(passage.text[start:end])
    skipped = 0
    while lead := _LEAD_IN.match(plain, skipped):
        if lead[0].endswith("-") and plain[lead.end() : lead.end() + 1].isdigit():  # a minus sign
            break
        skipped = lead.end()
    if "://" in plain and (link := _TRAILING_LINK.search(plain[-400:])):
        end -= len(link[0])
    plain = plain[skipped : end - start].strip()
    size, lower = width(plain), plain.lower()
    if (
        size < 14
        or _UNQUOTABLE.search(plain)
        or plain == narrow(source["title"])
        or (plain.isascii() and " " not in plain)
    ):
        return None
    if size < 70 and plain.endswith(("…", "...")):  # too little was left by the producer's own cut
        return None
    cues = {tag: at for at, _, tags in reversed(lexicon(*_CUES).find(lower)) for tag in tags}
    if "cue.boilerplate" in cues or "cue.bookkeeping" in cues or cues.get("cue.reasoning") == 0:
        return None
    figures = len(_FIGURE.findall(plain))
    if passage.kind == "row" and not (figures or source["line"] == passage.line):
        return None
    role, score = _role(passage.role, lower, figures, cues)
    is_chinese = HAN_CHARACTER.search(plain) is not None
    is_native = is_chinese == (language == "zh")
    score += (
        0.5 * (passage.kind == "field")
        + 0.5 * min(figures, 1)
        + 0.2 * min(figures, 4)
        + 0.6 * (44 <= size <= 220)
        - (size > 300)
        - 0.5 * (size < 36)
        - 0.5 * (size < 24)
    )
    score -= (
        0.9 * (cues.get("cue.dependent") == 0 or cues.get("cue.refers_back", 99) < 12)
        + 2 * plain.endswith(("…", "..."))
        + 0.6 * plain.endswith("?")
    )
    score -= 1.5 * bool(_MARKUP.search(plain)) + 1.2 * ("cue.chatter" in cues) + 0.7 * bool(_ID.search(plain))
    line, text = quote_at(passage.text, passage.line, start + skipped, end, limit=170 if is_chinese else 320)
    return Sentence(role, score + 1.5 * is_native, text, plain, source, line, start, figures, is_native)


def _role(labelled: str, lower: str, figures: int, cues: dict[str, int]) -> tuple[str, float]:
    if labelled == "risk" or may_doubt(lower):
        return "risk", 1.0 + may_doubt(lower)
    if figures and labelled not in ("problem", "impact"):
        return "figures", 1.0 + (labelled in ("finding", "figures")) * 0.5
    if labelled in ("problem", "method", "finding", "impact"):
        return labelled, 1.7
    if cues.get("role.problem") == 0:
        return "problem", 1.1
    role = next((role for role in ("method", "finding", "problem") if f"role.{role}" in cues), "summary")
    return role, 0.8 + 0.3 * (role != "summary" or labelled == "summary")


def key_points(sentences: list[Sentence], limit: int = _MAX_POINTS) -> list[Sentence]:
    """The best sentence for each role, then the best of the rest; nothing is said twice."""
    native = [sentence for sentence in sentences if sentence.is_native]
    if len(native) >= _MIN_POINTS:  # the other language would only repeat these
        sentences = native + [
            s for s in sentences if not s.is_native and s.figures and not any(n.figures for n in native)
        ]
    chosen: list[tuple[Sentence, set[str], set[str]]] = []

    def add(options: list[Sentence], floor: float) -> None:
        for sentence in options[:6]:
            if len(chosen) >= limit or sentence.score < floor:
                return
            words, numbers = (
                set(terms(sentence.plain)),
                set(_NUMBER.findall(sentence.plain) if sentence.figures else ()),
            )
            if not any(
                _repeats(words, numbers, other_words, other_numbers) for _, other_words, other_numbers in chosen
            ):
                chosen.append((sentence, words, numbers))
                return

    def unused(role: str | None = None) -> list[Sentence]:
        return [s for s in sentences if role in (None, s.role) and all(s is not other for other, _, _ in chosen)]

    best = sentences[0].score if sentences else 0
    if limit <= 2:  # what it is, and its key figure
        add([s for s in sentences if s.role in ("summary", "method", "finding")], best - 2.6)
        add(unused("figures"), best - 2.6)
    for role in ("figures", "method", "problem", "finding", "risk") if limit > 2 else ():
        add(unused(role), best - 2.6)
    if not any(sentence.role in ("method", "problem") for sentence, _, _ in chosen):
        add(unused("summary"), best - 2.6)
    for role in ("figures", "summary", "figures", "impact"):
        add(unused(role), best - 1.4)
    for _ in range(min(_MIN_POINTS, limit) - len(chosen)):
        add(unused(), -1.0 if not chosen else 0.0)
    points = sorted((s for s, _, _ in chosen), key=lambda s: (s.source["position"], s.line, s.start))
    is_one_paragraph = len({(s.source["position"], s.line) for s in points}) == 1  # its own order reads best
    return points if is_one_paragraph else sorted(points, key=lambda s: ROLES.index(s.role))


def _repeats(words: set[str], numbers: set[str], other_words: set[str], other_numbers: set[str]) -> bool:
    if numbers and other_numbers:
        return len(numbers & other_numbers) * 2 > min(len(numbers), len(other_numbers))
    return len(words & other_words) > 0.42 * min(len(words), len(other_words))


def highlight(sentences: list[Sentence], columns: int = 130) -> Sentence | None:
    """The one sentence that best stands for a story: its key figure, else its finding, else what it is."""
    bonus = {"figures": 1.2, "finding": 0.5, "method": 0.6, "summary": 0.5, "risk": -2.0, "problem": -0.6}
    best = max(sentences, key=lambda s: s.score + bonus.get(s.role, 0) - 0.5 * (width(s.plain) > columns), default=None)
    return best if best and best.role != "risk" else None

"""A producer's own doubts about what it reports."""

from typing import NamedTuple

from predigest.reading.block import Block
from predigest.reading.lexicon import Hit, lexicon
from predigest.reading.text import quote_at, sentence_spans

_OPENERS = ("doubt.unverified", "doubt.internal", "doubt.no_code", "doubt.missing")
_NEAR = 24  # characters between "not given" and what is not given


class Caveat(NamedTuple):
    line: int
    doubt: str  # unverified, internal, setup or no_code
    is_serious: bool
    quote: str


def may_doubt(text: str) -> bool:
    """A quick test on lower-case, half-width text."""
    return lexicon(*_OPENERS).may_occur_in(text)


def lines_that_may_doubt(text: str) -> set[int]:
    """The same test on many lines at once. They count from 0."""
    lines, line, at = set(), 0, 0
    for start, _, _ in lexicon(*_OPENERS).find(text) if may_doubt(text) else ():
        line, at = line + text.count("\n", at, start), start
        lines.add(line)
    return lines


def read_caveats(block: Block, lower: str) -> list[Caveat]:
    """One caveat for each sentence in which the writer doubts, as opposed to writing about risk."""
    caveats = []
    for start, end in sentence_spans(block.text, block.body):
        sentence = lower[start:end].replace("\v", " ")
        hits = [hit for hit in lexicon("doubt").find(sentence) if not _describes(sentence, hit)]
        if found := _doubt_in(hits):
            line, quote = quote_at(block.text, block.line, start, end, start + found[1], 200)
            is_serious = any("doubt.serious" in tags for _, _, tags in hits) or "高风险" in lower[: block.body]
            caveats.append(Caveat(line, found[0], is_serious, quote))
    return caveats


def _describes(sentence: str, hit: Hit) -> bool:
    """`unverified tools` and `未验证的输入` are things that the work is about."""
    start, end, tags = hit
    if sentence[start:end] == "unverified" and sentence[end : end + 2].strip().isalpha():
        return not sentence.startswith((" by", " so", " and", " at", " for", " in", " as", " number", " figure"), end)
    return "doubt.descriptive" in tags


def _doubt_in(hits: list[Hit]) -> tuple[str, int] | None:
    places: dict[str, list[Hit]] = {}
    for hit in hits:
        for tag in hit[2]:
            places.setdefault(tag.removeprefix("doubt."), []).append(hit)
    for doubt in ("internal", "no_code"):
        if doubt in places:
            return doubt, places[doubt][0][0]
    for start, end, _ in places.get("missing", []):
        for thing, doubt, reach in (("code", "no_code", _NEAR // 3), ("setup", "setup", _NEAR)):
            if any(max(other[0] - end, start - other[1]) <= reach for other in places.get(thing, [])):
                return doubt, start
    return ("unverified", places["unverified"][0][0]) if "unverified" in places else None

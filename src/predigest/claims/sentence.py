"""Turns the quantities of one sentence into claims: what was measured, under which set-up, and how surely."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from predigest.claims.quantities import BARE_METRICS, Quantity, read_quantities
from predigest.reading.lexicon import Hit, Lexicon, lexicon, word_set
from predigest.reading.text import ASCII_NOT_LETTERS, HAN_CHARACTER, NOT_LETTERS

_CLAUSE_END = re.compile(  # it opens with one set of characters, which lets the regex engine skip ahead
    r"[,;、|且—同 ](?:(?<=[,;、|且])(?<![0-9],(?=[0-9]{3}))|(?<=—)—|(?<=同)时"
    r"|(?<= )(?:— |(?:and|while|whereas|but) |(?<=[0-9%×s] )vs\b))"
)
_NAME = re.compile(r"[A-Z](?:(?<=[a-z][A-Z])|(?<![A-Za-z0-9][A-Z]))[A-Za-z0-9]{0,30}(?:[-.][A-Za-z0-9]{1,20}){0,6}")
_VERSUS = re.compile(r"\s?(?:vs\.?|versus|对比?|against|compared (?:to|with))\s?[^,;0-9]{0,24}")
_REACHES = re.compile(r"(?:\bto|[至到为])[ 了约~]{0,3}$")
_FILLER = re.compile(
    r"[\W_]+|\b(?:an?|the|or|i\.e|that|is|it|which|of|by|so|for)\b|[即是为了的达]|原来|相当于|也就|实现|相比"
)
_RATIOS = ("x", "%", "pp")
_VAGUE_METRICS = frozenset(("overhead", "quality"))
_QUALIFIERS = ("up_to", "average", "at_least", "about")  # the first that applies wins
_SIGNS = {"+": "up", "↑": "up", "-": "down", "↓": "down"}
_MAX_FIGURES = 40


@dataclass(slots=True)
class Claim:
    """One figure, with what is needed to set it against another."""

    quantity: Quantity
    metric: str
    qualifier: str
    change: str  # `up` or `down` if the figure is the size of a change, empty if it is a level
    setup: list[str]  # names, conditions and settings that the figure holds for
    frame: int  # a hash of the words around the figure, equal where a sentence is repeated with another figure
    operands: tuple[Quantity, Quantity] | None = None  # what a stated ratio or percentage is worked out from


def read_claims(sentence: str, own_words: frozenset[str], context: str = "", is_cell: bool = False) -> list[Claim]:
    """The claims of a half-width sentence. `context` is the heading, bullet or column that it stands under."""
    text = sentence.lower()
    quantities = read_quantities(text)[:_MAX_FIGURES]
    if not quantities or not (is_cell or any(q.unit or q.origin or q.error < 0.5 for q in quantities)):
        return []
    reading = _Sentence(text, quantities, context, is_cell)
    if not any(reading.is_figure):
        return []
    reading.read_conditions(sentence, own_words)
    claims = [reading.claim(n) for n, is_figure in enumerate(reading.is_figure) if is_figure]
    for claim in claims:
        if claim.quantity.unit in _RATIOS and len(quantities) > 1 and not claim.quantity.origin:
            reading.tie(claim)
    return claims


class _Sentence:
    def __init__(self, text: str, quantities: list[Quantity], context: str, is_cell: bool) -> None:
        self.text, self.quantities, self.context, self.is_cell = text, quantities, context, is_cell
        self.hits = _words().find(text)
        self.starts = [hit[0] for hit in self.hits]
        self.edges = [0, *[found.end() for found in _CLAUSE_END.finditer(text)], len(text) + 1]
        self.clauses = [bisect_right(self.edges, q.start) - 1 for q in quantities]
        numbers = range(len(quantities))
        self.around = list(map(self._around, numbers))
        self.metrics = list(map(self._metric, numbers))
        self.context_metric = _tag(_words().find(context.lower())[::-1], "metric.") if is_cell else ""
        self.is_figure = list(map(self._is_figure, numbers))

    def read_conditions(self, sentence: str, own_words: frozenset[str]) -> None:
        """Finds the names, variants and settings, each with its place and clause."""
        found = _conditions(sentence, self.hits, own_words)
        named = [at for at, _ in found]
        self.busy: set[int] = set()
        for quantity, clause, is_figure in zip(self.quantities, self.clauses, self.is_figure, strict=True):
            if is_figure:
                self.busy.add(clause)
            elif quantity.start > 2 and quantity.start not in named:
                found.append((quantity.start, f"{quantity.high:g}{quantity.unit}"))
        self.conditions = [(at, bisect_right(self.edges, at) - 1, name) for at, name in found]
        self.shared = _context_conditions(self.context, own_words)

    def _around(self, n: int) -> tuple[list[Hit], list[Hit]]:
        """The words between a quantity and its neighbours, within its clause. The nearest come first."""
        quantities, clause, starts = self.quantities, self.clauses[n], self.starts
        left, right = self.edges[clause], self.edges[clause + 1]
        if n and quantities[n - 1].unit and quantities[n - 1].end > left:
            left = quantities[n - 1].end
        if n + 1 < len(quantities) and quantities[n + 1].unit and quantities[n + 1].start < right:
            right = quantities[n + 1].start
        before = self.hits[bisect_left(starts, left) : bisect_left(starts, quantities[n].start)]
        return before[::-1], self.hits[bisect_left(starts, quantities[n].end) : bisect_left(starts, right)]

    def _metric(self, n: int) -> str:
        before, after = self.around[n]
        if not after:
            return _tag(before, "metric.")
        end = self.quantities[n].end
        close = [hit for hit in after if hit[0] - end <= (2 if self.text[hit[0]] > "\x7f" else 10)]
        return (
            _tag(close, "metric.") or _tag(before, "metric.") or _tag([h for h in after if h[0] - end < 32], "metric.")
        )

    def _is_figure(self, n: int) -> bool:
        quantity, metric = self.quantities[n], self.metrics[n] or self.context_metric
        if quantity.sign == "±" or self.text.startswith((" ci", " confidence", "置信", " 置信"), quantity.end):
            return False
        if quantity.origin:
            return bool(quantity.unit or metric or quantity.scale > 1) or any(
                q.unit in _RATIOS for q in self.quantities
            )
        if quantity.unit in ("tokens", "B"):  # more often the size of the set-up than a result
            return metric in ("memory", "tokens")
        if quantity.unit == "pp" and not (metric or quantity.sign or quantity.error < 0.5):  # or a forum's votes
            return "p" not in self.text[quantity.start : quantity.end].removesuffix("pp") or any(self.around[n])
        if quantity.unit:
            return bool(metric) or self.text[quantity.start : quantity.end] != "一半"
        if self.is_cell:
            return bool(metric)
        lead = self.text[max(0, quantity.start - 24) : quantity.start].rstrip(" :=~为是达到了约").removesuffix(" of")
        is_named = any(end == max(0, quantity.start - 24) + len(lead) for _, end, _ in self.hits)
        return metric in BARE_METRICS and quantity.error < 0.5 and is_named

    def claim(self, n: int) -> Claim:
        quantity = self.quantities[n]
        qualifier, change = self._modifiers(n) if any(self.around[n]) else ("", "")
        change = _SIGNS.get(quantity.sign, change)
        metric = self.metrics[n] or self.context_metric or ("throughput" if "/" in quantity.unit else "")
        return Claim(quantity, metric, qualifier, change, sorted(self._setup(self.clauses[n])), self._frame(n))

    def _modifiers(self, n: int) -> tuple[str, str]:
        """The figure's qualifier, and the direction in which it is a change."""
        text, quantity, (before, after) = self.text, self.quantities[n], self.around[n]
        near = [hit for hit in after if hit[0] - quantity.end <= (1 if text[hit[0]] > "\x7f" else 16)]
        qualifiers, change = set(), ""
        for start, end, tags in near + before:
            is_han, gap = text[start] > "\x7f", quantity.start - end
            for tag in tags:
                if tag in ("change.up", "change.down"):
                    change = change or tag[7:]
                elif tag == "qualifier.average" or (tag == "qualifier.up_to" and gap >= 0 and text[start] in "最峰p"):
                    qualifiers.add(tag[10:])  # these reach over the whole clause
                elif tag.startswith("qualifier.") and (gap <= (6 if is_han else 4) if gap >= 0 else is_han):
                    qualifiers.add(tag[10:])
        if change and (quantity.origin or _REACHES.search(text, max(0, quantity.start - 6), quantity.start)):
            change = ""
        return next((one for one in _QUALIFIERS if one in qualifiers), "") if qualifiers else "", change

    def _setup(self, clause: int) -> set[str]:
        """The conditions in the figure's clause and in clauses without a figure, and those that open the sentence."""
        if not self.conditions:
            return set(self.shared)
        own = {name for _, where, name in self.conditions if where == clause}
        opening = self.quantities[self.is_figure.index(True)].start
        if own:  # `Model: A 1.7×, B 1.5×`: the second figure is for the model, but not for A
            opening = max([self.text.rfind(mark, 0, opening) for mark in ":上下中"])
        reach = [
            name
            for at, where, name in self.conditions
            if at < opening or (where <= clause + 1 and where not in self.busy)
        ]
        return own.union(reach, self.shared)

    def _frame(self, n: int) -> int:
        quantity, clause = self.quantities[n], self.clauses[n]
        for first in range(clause, max(clause - 3, -1), -1):
            at, parts = self.edges[first], []
            for other, is_figure, where in zip(self.quantities, self.is_figure, self.clauses, strict=True):
                if is_figure and first <= where <= clause:
                    parts += [self.text[at : other.start], "Q" if other is quantity else "N"]
                    at = other.end
            words = (
                ("".join(parts) + self.text[at : self.edges[clause + 1]]).encode().translate(None, ASCII_NOT_LETTERS)
            )
            words = words if words.isascii() else NOT_LETTERS.sub("", words.decode()).encode()
            if len(words) >= 24:
                break
        return crc32(words) if len(words) >= 9 else 0

    def tie(self, claim: Claim) -> None:
        """Finds the two numbers that a ratio or percentage is said to follow from."""
        n = next(n for n, quantity in enumerate(self.quantities) if quantity is claim.quantity)
        ratio, earlier = claim.quantity, self.quantities[max(0, n - 2) : n]
        later = self.quantities[n + 1] if n + 1 < len(self.quantities) else None
        if earlier and earlier[-1].origin:
            pair, metric, gap = (earlier[-1].origin, earlier[-1]), self.metrics[n - 1], (earlier[-1].end, ratio.start)
        elif len(earlier) == 2 and _compared(self.text, *earlier):
            pair, metric, gap = (earlier[1], earlier[0]), self.metrics[n - 2], (earlier[1].end, ratio.start)
        elif later and later.origin and self.text[ratio.end : later.start].count(",") < 2:
            pair, metric, gap = (later.origin, later), self.metrics[n + 1], (ratio.end, later.start)
            after = self.quantities[n + 2 : n + 3]
            between = self.text[gap[0] : gap[1]]
            if not re.search(r"\(|from|[从由]|:", between) or (after and after[0].unit == ratio.unit):
                return
            if "," in between and metric and self.clauses[n] != self.clauses[n + 1]:  # a result of its own
                return
        else:
            return
        if (
            pair[0].origin
            or any(side.low != side.high for side in (*pair, ratio))
            or (ratio.unit == "pp" and pair[0].unit != "%")
        ):
            return
        if self._only_restates(gap, metric, self.metrics[n], pair[0].unit, claim):
            claim.operands, claim.metric = pair, metric or claim.metric

    def _only_restates(self, gap: tuple[int, int], metric: str, stated: str, unit: str, claim: Claim) -> bool:
        """Whether nothing between the numbers and the ratio brings in another matter."""
        rest, at = [], gap[0]
        for start, end, tags in self.hits:
            if gap[0] <= start < gap[1]:
                if tags == ("change.also",):
                    return False
                rest.append(self.text[at:start])
                at = end
        left_over = _FILLER.sub("", "".join(rest) + " " + self.text[at : gap[1]]).replace("from", "").strip("从由")
        between = self.text[gap[0] : gap[1]]
        if len(left_over) > (0 if "," in between else 4) or ";" in between or "|" in between:
            return False
        if claim.quantity.unit == "%" and not (claim.change or "(" in between or "change.gap" in self._gap_tags(gap)):
            return False
        is_speed = unit == "s" or "/" in unit or metric in ("time", "throughput")
        return (
            stated in ("", metric)
            or not (metric or unit or stated in ("cost", "accuracy"))
            or (stated in ("speed", "throughput" if "/" in unit else "time") and is_speed)
            or (stated == "compression" and unit not in ("s", "%"))
        )

    def _gap_tags(self, gap: tuple[int, int]) -> list[str]:
        return [tag for start, _, tags in self.hits if gap[0] <= start < gap[1] + 16 for tag in tags]


def _compared(text: str, first: Quantity, second: Quantity) -> bool:
    same_unit = first.unit == second.unit or not first.unit
    return same_unit and first.unit != "x" and bool(_VERSUS.fullmatch(text, first.end, second.start))


def _words() -> Lexicon:
    return lexicon("metric", "qualifier", "change", "variant")


def _tag(hits: list[Hit], table: str) -> str:
    """The first of the hits' keys in that table, preferring precise ones."""
    vague = ""
    for _, _, tags in hits:
        for tag in tags:
            if tag.startswith(table):
                if tag[len(table) :] not in _VAGUE_METRICS:
                    return tag[len(table) :]
                vague = vague or tag[len(table) :]
    return vague


@lru_cache(maxsize=16)  # neighbouring sentences stand under the same heading
def _context_conditions(context: str, own_words: frozenset[str]) -> list[str]:
    return [name for _, name in _conditions(context, _words().find(context.lower()), own_words)]


def _conditions(sentence: str, hits: list[Hit], own_words: frozenset[str]) -> list[tuple[int, str]]:
    """The models, data sets, hardware and variants that a text names, other than the item's own subject."""
    conditions = [(start, tag[8:]) for start, _, tags in hits for tag in tags if tag.startswith("variant.")]
    starts = {start for start, _, _ in hits}
    common = word_set("cue.common")
    for found in _NAME.finditer(sentence):
        start = found.start()
        while start and "a" <= sentence[start - 1] <= "z":  # vLLM
            start -= 1
        name = sentence[start : found.end()]
        is_plain = name[1:].islower() and name.isalpha()
        if len(name) < 2 or (start in starts and name.isalpha()) or (is_plain and _opens_phrase(sentence, start)):
            continue
        key = name.lower().replace("-", "").replace(".", "")
        if key not in common and key not in own_words:
            conditions.append((start, key))
    return conditions


def _opens_phrase(sentence: str, start: int) -> bool:
    """Where a capital letter says nothing."""
    return sentence[:start].rstrip()[-1:] in ("", ":", ".", "-") and not HAN_CHARACTER.search(sentence)

"""The claims and caveats of a whole item, each with its line and quote."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from predigest.claims.doubts import Caveat, lines_that_may_doubt, read_caveats
from predigest.claims.quantities import Quantity, may_claim, may_have_fraction
from predigest.claims.sentence import Claim, read_claims
from predigest.reading.block import Block
from predigest.reading.items import Item
from predigest.reading.lexicon import lexicon
from predigest.reading.text import WRAP, letters, narrow, quote_at, sentence_spans
from predigest.reading.titles import name_in

_HEADER_UNIT = re.compile(r"\(([^()]{1,12})\)\W{0,3}$")
_MAX_SENTENCE = 2000
_Operands = tuple[float | None, float | None, float | None, float | None, str | None, str | None]


class ClaimRow(NamedTuple):
    line: int
    metric: str
    value_low: float
    value_high: float
    value_error: float
    unit: str
    qualifier: str
    change: str
    setup: list[str]
    written: str
    from_value: float | None  # the A of `A → B`
    operand_a: float | None
    operand_a_error: float | None
    operand_b: float | None
    operand_b_error: float | None
    operand_unit: str | None
    operands_written: str | None
    frame: int
    quote: str


def read_item(item: Item) -> tuple[list[ClaimRow], list[Caveat]]:
    """What an item states in figures, and what its writer doubts."""
    claims: list[ClaimRow] = []
    caveats: list[Caveat] = []
    own_words = None
    text = "\n".join([block.plain for block in item.blocks]).lower()
    doubting = lines_that_may_doubt(text.replace(WRAP, " "))
    has_fractions = may_have_fraction(text)
    for n, lower in enumerate(text.split("\n")):
        block = item.blocks[n]
        if block.kind == "code" or block.label in ("link", "rating"):
            continue
        if n in doubting and item.roles[n] != "title":
            caveats += read_caveats(block, lower)
        if block.kind == "row" or may_claim(lower, has_fractions):
            if own_words is None:
                name = name_in(item.title)
                own_words = frozenset([letters(name), *map(letters, name.split())])
            claims += read_block(block, own_words, item.scopes[n])
    return claims, caveats


def read_block(block: Block, own_words: frozenset[str] = frozenset(), scope: str = "") -> Iterator[ClaimRow]:
    """The claims of one line. `own_words` name the subject, which is no part of a set-up."""
    for start, end, text, context, is_cell in _sentences(block, scope):
        for claim in read_claims(text, own_words, context, is_cell):
            quote = (0, len(block.text)) if is_cell else (start, end)
            line, quoted = quote_at(block.text, block.line, *quote, start + claim.quantity.start)
            yield _row(claim, line, quoted, text)


def _sentences(block: Block, scope: str) -> Iterator[tuple[int, int, str, str, bool]]:
    """Each sentence or table cell that may hold a figure: its place, its text and what it stands under."""
    if block.kind != "row":
        plain = block.plain.replace(WRAP, " ")
        for start, end in sentence_spans(block.text):
            text = plain[start:end][:_MAX_SENTENCE]
            if end - start == len(block.text) or may_claim(text.lower()):
                yield start, end, text, scope, False
        return
    start, row_name = 0, narrow(next((cell for cell in block.cells if any(map(str.isalpha, cell))), ""))[:60]
    for column, cell in enumerate(block.cells):
        text = block.plain[start : start + min(len(cell), _MAX_SENTENCE)]
        header = narrow(block.header[column]) if column < len(block.header) else ""
        is_bare = len(text) < 24 and text.lstrip("~≈<>+-$ ")[:1].isdigit() and column > 0
        if is_bare and (unit := _HEADER_UNIT.search(header)) and text[-1].isdigit():
            text += " " + unit[1]
        if may_claim(text.lower()) or (
            is_bare and lexicon("metric").may_occur_in(f"{scope} {row_name} {header}".lower())
        ):
            context = f"{scope} | {row_name} | {header}" if text[:60] != row_name else scope
            yield start, start + len(cell), text, context, is_bare
        start += len(cell) + 3


def _row(claim: Claim, line: int, quote: str, text: str) -> ClaimRow:
    quantity = claim.quantity

    def written(one: Quantity) -> str:
        return text[one.start - bool(one.sign) : one.end]

    operands: _Operands = (None, None, None, None, None, None)
    if claim.operands:
        first, second = claim.operands
        both = written(second) if second.origin else f"{written(second)} vs {written(first)}"
        operands = (first.high, first.error, second.high, second.error, first.unit, both)
    return ClaimRow(
        line,
        claim.metric,
        quantity.low,
        quantity.high,
        quantity.error,
        quantity.unit,
        claim.qualifier,
        claim.change,
        claim.setup,
        written(quantity),
        quantity.origin.high if quantity.origin else None,
        *operands,
        claim.frame,
        quote,
    )

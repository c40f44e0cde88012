"""Reads quantities as Chinese and English write them: `16.2K`, `840 万`, `4.2 倍`, `60-90%`, `from A to B`.

Every repetition in the patterns is bounded, so reading takes linear time.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from predigest.reading.lexicon import lexicon, word_table


def _spellings(table: str) -> dict[str, str]:
    return {phrase: key for key, phrases in word_table(table).items() for phrase in phrases}


def _any_of(phrases: list[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


_UNITS = {phrase: (key.rpartition(":")[0], float(key.rpartition(":")[2])) for phrase, key in _spellings("unit").items()}
_MAGNITUDES = {phrase: float(key) for phrase, key in _spellings("magnitude").items()}
_MAGNITUDES |= {"k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}
_FRACTIONS = {phrase: float(Fraction(key)) for phrase, key in _spellings("fraction").items()}
BARE_METRICS = ("accuracy", "f1", "auc", "perplexity", "recall", "precision", "acceptance_length")  # need no unit
_BARE_LISTS = tuple(f"metric.{name}" for name in BARE_METRICS)
_CURRENCIES = {"$": "USD", "¥": "CNY", "￥": "CNY", "€": "EUR", "£": "GBP"}
_SCALE = rf"(?: ?({_any_of(list(_spellings('magnitude')))})|([kmbt])(?![a-z]))?"
_UNIT = rf"(?:[ \v]?({_any_of(list(_UNITS))})(?:(?<![a-z])|(?![a-z0-9])))"
_DIGITS = r"(?:[0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{0,14})(?:\.[0-9]{1,9})?"
_QUANTITY = re.compile(rf"([0-9](?<![a-z0-9_.@^][0-9])(?<![a-z]-[0-9]){_DIGITS})(?![0-9]|\.[0-9]){_SCALE}{_UNIT}?")
_FRACTION = re.compile(rf"{_any_of(list(_FRACTIONS))}|(?:(?<=[~约])|(?<=[约占] )|(?<=about ))[1-4]/[2-58](?![0-9])")
_CHANGE = r" ?(?:→|->|=>|[\u3400-\u9fff]{1,4}[至到为]|to |vs)"
_INITIALS = re.escape("".join(sorted({word[0] for word in (*_UNITS, *_MAGNITUDES) if word.isascii()} | set("-=tv$\\"))))
_FOLLOWS = rf"[ \v]?[{_INITIALS}\x80-\uffff]"  # spares trying every unit after every number
_MAY_CLAIM = re.compile(
    rf"[0-9](?:(?<=[$¥€£][0-9])|(?![0-9]|[,.][0-9]|[-),:])(?={_FOLLOWS})(?:{_SCALE}(?:{_UNIT}|{_CHANGE})|\$?\\[t%])|->|-fold)"
)
_MAY_MEASURE = re.compile(r"\.(?<=[0-9]\.)[0-9]")
_RANGE = re.compile(r" ?(?:-|–|—|~|至|到|to|and) ?\$?")
_ARROW = re.compile(r"\s?(?:→|->|=>|➜|⟶|⇒)\s?[~≈$]?")
_FROM = re.compile(r"(?:\bfrom\s(?:[a-z0-9'-]{1,16}\s){0,3}?|[从由][^,;。从由]{0,24}?)[~≈$>]?$")
_TO = re.compile(r"[^,;。0-9]{0,24}?(?:\bto\s(?:[a-z]{2,13}\s)?|[至到为成][了约]{0,2}\s?)[~≈$]?")
_RANGING = re.compile(r"\b(?:rang|vari|vary|between)|范围|不等|介于")
_NAMED = re.compile(r"[a-z][0-9.]{1,8}-$")  # qwen3.5-27b
_ID_LIKE = re.compile(r"[0-9]{4}\.[0-9]{4,5}")
_COUNTED = re.compile(r" ?(?:[0-9]|nvidia|amd|rtx|[ahbvl][0-9]{2,3}|gpu|tpu|mi[0-9])")
_TIMES = re.compile(r"\s(?:faster|slower|more|less|fewer|higher|lower|larger|smaller|cheaper|the|as|speed)|[,.;)]|$")


@dataclass(slots=True)
class Quantity:
    """A value or a range in its base unit (seconds, bytes, …). `error` is half of its last written digit."""

    start: int
    end: int
    low: float
    high: float
    error: float
    unit: str = ""
    scale: float = 1.0  # what the written digits were multiplied by
    sign: str = ""
    origin: "Quantity | None" = None  # the A of `A → B`


def may_claim(text: str, has_fractions: bool = True) -> bool:
    """A quick test that lower-case, half-width text is worth reading for quantities."""
    if _MAY_CLAIM.search(text) or (has_fractions and may_have_fraction(text)):
        return True
    return "." in text and bool(_MAY_MEASURE.search(text)) and lexicon(*_BARE_LISTS).may_occur_in(text)


def may_have_fraction(text: str) -> bool:
    """A quicker test still, for a fraction in words."""
    return "分之" in text or "半" in text or "half" in text or "third" in text or "quarter" in text


def read_quantities(text: str) -> list[Quantity]:
    """The quantities in lower-case, half-width text, in order. One without a unit may be any number at all."""
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(text):
        quantity = _read_one(text, match)
        if quantity and not (found and _joins(text, found[-1], quantity, found)):
            found.append(quantity)
    if may_have_fraction(text) or "1/" in text or "2/3" in text:
        for match in islice(_FRACTION.finditer(text), 8):
            share = (_FRACTIONS.get(match[0]) or float(Fraction(match[0]))) * 100
            found = [quantity for quantity in found if not match.start() <= quantity.start < match.end()]
            found.append(Quantity(match.start(), match.end(), share, share, share / 10, "%"))
        found.sort(key=lambda quantity: quantity.start)
    return found


def _read_one(text: str, match: re.Match[str]) -> Quantity | None:
    digits, word, letter, spelling = match.groups()
    start, end = match.span()
    unit, scale = _UNITS[spelling] if spelling else ("", 1.0)
    before = text[start - 1] if start else " "
    if (before == "-" and _NAMED.search(text, max(0, start - 16), start)) or (not unit and _ID_LIKE.fullmatch(digits)):
        return None
    if before in _CURRENCIES and not text.startswith(("$", "\\"), end):
        unit, start = _CURRENCIES[before], start - 1
    elif not unit and text.startswith(("\\times", "$\\times", "\\%"), end):
        unit, end = ("%", end + 2) if text[end + 1] == "%" else ("x", text.index("s", end) + 1)
    if (unit == "x" and _COUNTED.match(text, end)) or (spelling == "times" and not _TIMES.match(text, end)):
        return None
    if (not unit and "a" <= text[end : end + 1] <= "z") or (spelling == "s" and len(digits) == 4 and digits.isdigit()):
        return None
    scale *= _MAGNITUDES[word or letter] if word or letter else 1
    digits = digits.replace(",", "")
    if "." in digits:
        last_digit = 10.0 ** (digits.index(".") + 1 - len(digits))
    else:  # trailing zeros are taken as rounding, but never those of the first two digits
        last_digit = 10.0 ** max(min(len(digits) - len(digits.rstrip("0")), len(digits) - 2), 0)
    value = float(digits) * scale
    sign = before if before in "+-↑↓±" and not text[start - 2 : start - 1].isdigit() else ""
    return Quantity(start, end, value, value, last_digit * scale / 2, unit, scale, sign)


def _joins(text: str, first: Quantity, second: Quantity, found: list[Quantity]) -> bool:
    """Makes one range or one before-and-after of two neighbours, in place of the first."""
    if second.start - first.end > 40 or (first.unit and second.unit and first.unit != second.unit):
        return False
    between, before = text[first.end : second.start], text[max(0, first.start - 60) : first.start]
    is_change = bool(_ARROW.fullmatch(between)) or bool(
        _TO.fullmatch(between) and _FROM.search(before) and not _RANGING.search(before)
    )
    if first.unit == second.unit == "%" and between == " to " and first.high > second.high:
        is_change = True
    is_range = not is_change and _RANGE.fullmatch(between) and ("and" not in between or before.endswith("between "))
    if not (
        is_change or (is_range and first.low == first.high and (second.unit or first.unit in _CURRENCIES.values()))
    ):
        return False
    if first.scale == 1 and not first.unit and (is_range or second.unit not in ("", "tokens")):
        factor = second.scale if is_range or second.unit in ("s", "B") else 1
        first.low, first.high, first.error = first.low * factor, first.high * factor, first.error * factor
    elif first.unit in ("s", "B") and not second.unit:
        second.low, second.high, second.error = (x * first.scale for x in (second.low, second.high, second.error))
    first.unit = second.unit = first.unit or second.unit
    if is_change:
        second.origin, second.start = first, first.start
        found[-1] = second
    else:
        first.high, first.end, first.error = second.high, second.end, max(first.error, second.error)
        if between.strip() not in ("-", "–", "~"):  # in words, a range may be given from either end
            first.low, first.high = sorted((first.low, first.high))
    return True

"""arXiv ids in every spelling, and the lookalikes that are not ids."""

import re
from typing import NamedTuple

# Starting at the dot lets the regex engine skip ahead; the digits before it are checked by the look-behind.
_NEW = re.compile(r"\.(?<=[0-9]{4}\.)[0-9]{3,7}(?![0-9])")
_OLD = re.compile(r"/(?<=[A-Za-z]/)([0-9]{2})(0[1-9]|1[0-2])[0-9]{3}(?![0-9])")
_ARCHIVE = re.compile(
    r"(?<![A-Za-z-])(astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|nucl-(?:ex|th)|quant-ph|q-bio|q-alg|alg-geom"
    r"|chao-dyn|cmp-lg|adap-org|solv-int|patt-sol|dg-ga|funct-an|chem-ph|nlin|physics|math|cs)(?:\.[A-Za-z-]{2,9})?$"
)
_NAMED = re.compile(r"(?:arxiv(?: id)?[\s:.*_`\[(-]{0,6}|arxiv\.org/\w+/|huggingface\.co/papers/)$")
_NUMBER_BEFORE = re.compile(r"(?i)(?:[0-9]\.?|[$¥€£￥] ?|\bv|\b(?:version|build|usd|rmb|版本号?)[ :]{0,2})$")
_DOI = re.compile(r"\b10\.[0-9]{4,5}/\S*$")
_NUMBER_AFTER = re.compile(
    r"(?i)\.[0-9]|e[-+]?[0-9]| ?(?:%|美元|元(?![\u3400-\u9fff])|秒|(?:ms|usd|[kmg]b|tokens?/s)(?![\w-]))"
)
_USUAL_PREFIXES = ("arxiv.org/abs/", "arxiv.org/pdf/", "arXiv:")
_LAST_BARE_YEAR = 39  # beyond it, a number that nothing calls an arXiv id is only a number

ID_SPELLING = re.compile(r"(?i)(?:arxiv(?: id)?[\s:.]{0,3})?(?<![0-9])[0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?(?![0-9])")


class FoundId(NamedTuple):
    arxiv_id: str
    start: int
    end: int
    is_malformed: bool = False


def find_ids(text: str) -> list[FoundId]:
    """The ids in half-width text, without version. What is called an arXiv id but cannot be one is marked."""
    found: list[FoundId] = []
    for match in _NEW.finditer(text):
        start, end = match.start() - 4, match.end()
        before, written = text[max(0, start - 32) : start], text[start:end]
        valid = is_valid(written)
        if before.endswith(_USUAL_PREFIXES) or _is_named(before):
            found.append(FoundId(written, start, end, not valid))
        elif valid and int(written[:2]) <= _LAST_BARE_YEAR and not _is_number(text, before, end):
            found.append(FoundId(written, start, end))
    for match in _OLD.finditer(text) if "/" in text else ():
        archive = _ARCHIVE.search(text, max(0, match.start() - 24), match.start())
        month = match[1] + match[2]
        if archive and (month >= "9107" or month <= "0703") and not match[0].endswith("000"):
            found.append(FoundId(archive[1] + match[0], archive.start(), match.end()))
    return sorted(found, key=lambda one: one.start) if len(found) > 1 else found


def _is_named(before: str) -> bool:
    lower = before.lower()
    return ("arxiv" in lower or "/papers/" in lower) and bool(_NAMED.search(lower))


def _is_number(text: str, before: str, end: int) -> bool:
    if before.endswith("/") and "10." not in before:  # part of a path
        return bool(_NUMBER_AFTER.match(text, end))
    is_in_doi = "10." in before and _DOI.search(before)
    return bool(is_in_doi or _NUMBER_BEFORE.search(before, max(len(before) - 10, 0)) or _NUMBER_AFTER.match(text, end))


def is_valid(written: str) -> bool:
    """Whether `YYMM.NNNNN` has a real month, the right length for its year, and a number from 1."""
    month, _, number = written.partition(".")
    if not ("01" <= month[2:] <= "12" and month >= "0704" and int(number)):
        return False
    return len(number) == (5 if month >= "1501" else 4)


def ids_in(text: str) -> list[str]:
    """The well-formed ids, in order."""
    return [found.arxiv_id for found in find_ids(text) if not found.is_malformed]

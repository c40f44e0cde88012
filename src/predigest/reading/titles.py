"""Clean titles and names. A title is always one unbroken run of its line."""

import re
from functools import lru_cache

from predigest.reading.arxiv import ID_SPELLING
from predigest.reading.block import Block
from predigest.reading.labels import role_of
from predigest.reading.lexicon import lexicon, word_set
from predigest.reading.text import GAP, clip, letters, narrow, sentence_spans, unwrap

PART = re.compile(r"\(?[a-h]\) ?(?=\S)|\((?:[1-9]|i{1,3}|iv|v)\) ?|[1-9][0-9]?、|[①-⑳•] ?")
_ID = ID_SPELLING.pattern.removeprefix("(?i)")
_PREFIX = re.compile(
    r"(?i)[^\w(\[【《\"“'$.]+|[0-9]\ufe0f?\u20e3|[0-9]{1,3}(?:\.[0-9]{1,2}){0,3}(?:[.)](?![0-9])|、)"
    r"|[0-9]{1,2}(?:\.[0-9]{1,2}){1,3} (?=[^\x00-\x7f]|[A-Z][a-z])|(?<=#)[0-9]{1,3} "
    rf"|[一二三四五六七八九十]{{1,3}}[、.]|\((?:[a-h]|[0-9]{{1,2}}|[ivx]{{1,4}})\)|[a-h]\)|[①-⑳]|[\[(]?{_ID}[\])]?"
    r"|(?:[\u3400-\u9fff]{2,4}|item|paper|story|pick|top|no\.) ?#?[0-9]{1,2} ?(?:[:.](?![0-9])|(?=【))"
    r"|【[^】]{1,30}】(?=.*\w)|\[(?:new|hot|paper|[ x])\]|[\u3400-\u9fff]{2,4} · (?=\w{3})"
)
_SUFFIX = re.compile(
    r"(?i)(?=[★⭐🌟☆→\t(\[ 0-9]|http|arxiv)(?:"  # the look-ahead only spares trying each branch everywhere
    rf"[★⭐🌟☆]|\t|https?://|arxiv\.org|(?<=[ )])→ "
    rf"|[(\[][^()\[\]]{{0,24}}?(?:{_ID}|https?:|arxiv\.org|[★⭐]|[0-9] ?/ ?(?:10|5)\b"
    rf"|[0-9]k? ?stars|score ?:|20[0-9][0-9]-[0-9][0-9]|[0-9]#[0-9])|{_ID}"
    r"|(?<= )[0-9][0-9.,]{0,9}(?:[km] ?)?[★⭐](?![★⭐])"
    r"| [-—·|] (?:[0-9][0-9.,]{0,9} ?(?:分|points|/ ?10|/ ?5)|score|rating|[👍⬇❤])| [0-9.]{1,4}/10$)"
)
_TRAILING = re.compile(r"[^\w)\]》”\"'?!+%]+$")
_LEAD_END = re.compile(r" [—–-]{1,2} |——|: |:(?=[^\x00-\x7f])|(?<=[^\x00-\x7f]):| \| |;")
_NAME_END = re.compile(r":| [—–-]{1,2} |—| ?\(| · ")
_ISSUE = re.compile(r"[A-Za-z] #?[0-9]{2,3}$")
_LATIN_RUN = re.compile(r"[A-Za-z0-9][-\w.²α-ω+@']*(?:,? [A-Za-z0-9][-\w.²α-ω+@']*)*", re.ASCII)
# Matched against the reversed text: an open bracket, then a few Chinese characters at most, then Latin words.
_NAME_BEFORE = re.compile(r"[^()\[]{0,30}[(\[] ?[”》\"]?([\u3400-\u9fff]{0,6}[-A-Za-z0-9²α-ω+@':, .]{2,120})")
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{2}|[A-Za-z][-²]?[0-9²]|[A-Za-z]-[A-Zα-ω]")
_ADDRESS = re.compile(r"[a-z0-9.-]+\.(?:com|org|net|io|dev|ai|co|cn|edu|google)(?:/\S*)?")
_MAX_COLUMNS = 180


@lru_cache(maxsize=256)  # a line is asked for its title several times
def clean_title(text: str) -> str:
    """The text without numbering, emoji, ids, ratings or vote counts at its ends."""
    text = text[:600]
    plain, start = narrow(text), 0
    while found := _PREFIX.match(plain, start):
        start = found.end()
    suffix = _SUFFIX.search(plain, start)
    end = suffix.start() if suffix else len(plain)
    if trailing := _TRAILING.search(plain, max(start, end - 40), end):
        end = trailing.start()
    if (
        end - start > 2
        and plain[start] + plain[end - 1] in ("[]", "《》", "“”", '""')
        and plain.count(plain[start]) <= 2
    ):
        start, end = start + 1, end - 1
    title = clip(unwrap(text[start:end]), _MAX_COLUMNS)
    return title if any(map(str.isalpha, title)) else ""


def marked_title(block: Block) -> str:
    """The bold run or the link that opens a line, unless it is only a label."""
    for run in (block.bold, *(text for text, _ in block.links[:2])):
        at = block.text.find(run, 0, len(run) + 28) if run else -1
        if at >= 0 and not clean_title(block.text[:at]) and (title := clean_title(run)):
            return "" if role_of(title) or _ADDRESS.fullmatch(title) else title
    return ""


def title_of(block: Block) -> str:
    """The title of the item that the block opens."""
    if block.kind in ("heading", "summary"):
        return clean_title(block.text)
    if block.kind == "row":
        return _row_title(block)
    if title := marked_title(block):
        return title
    start, end = next(sentence_spans(block.text, block.body), (0, 0))
    title = clean_title(block.text[start:end] if end - start > 6 else block.text[block.body :])
    lead = _LEAD_END.search(narrow(title))
    if lead and lead.start() > 2 and not (lead[0] == ": " and title[lead.end() : lead.end() + 1].isupper()):
        return title[: lead.start()].strip()
    return clip(title, 120)


def names_things(header: tuple[str, ...]) -> int | None:
    """Which of a table's first columns names the thing that each row is about."""
    columns = lexicon("heading.name_column")
    found = [n for n, name in enumerate(header[:3]) if len(name) < 16 and columns.find(name.lower())]
    return found[0] if found else None


def _row_title(row: Block) -> str:
    column = names_things(row.header)
    cells = row.cells[column:] + row.cells if column is not None else row.cells
    return next((title for cell in cells if (title := clean_title(cell.lstrip(GAP))) and not role_of(title)), "")


def name_before(text: str, at: int) -> str:
    """The name that an id in brackets follows: `… as in Memory for LLMs (2607.25380)`."""
    found = _NAME_BEFORE.match(narrow(text[max(0, at - 160) : at])[::-1])
    if not found:
        return ""
    words = text[at - found.end(1) : at - found.start(1)].rpartition(". ")[2].split()
    first = len(words)
    for n in range(len(words) - 1, -1, -1):  # back to the first word of the capitalised phrase
        if not words[n][0].islower() or _COINED.search(words[n]) or "@" in words[n]:
            first = n
        elif words[n] not in word_set("cue.stop"):
            break
    words = words[first:]
    while len(words) > 1 and (words[0].lower() in word_set("cue.passing") or words[0] in ("The", "See", "In", "Also")):
        words = words[1:]
    name = clean_title(" ".join(words))
    return name if name[:1].isascii() else ""


def short_title(title: str, columns: int = 44) -> str:
    """The work's name if it has one, else the start of its title."""
    return name_in(title) or clip(title, columns)


@lru_cache(maxsize=256)
def name_in(title: str) -> str:
    """The short name by which others would call the work (`Zero-Mem`), if the title opens with one."""
    plain = narrow(title)
    end = _NAME_END.search(plain)
    head = plain[: end.start()].strip() if end else plain
    if end and _ISSUE.search(head):  # `Some Newsletter 467: The Name`
        return name_in(plain[end.end() :].strip())
    if head and max(head) >= "\u2e80":
        run = _LATIN_RUN.match(head)
        head = run[0] if run and _COINED.search(run[0]) else ""
    words = head.split()
    if len(words) > 4 or word_set("cue.common").issuperset(map(letters, words)):
        return ""
    return "" if role_of(head) or len(letters(head)) < 3 else head

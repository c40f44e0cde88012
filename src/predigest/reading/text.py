"""Characters: decoding bytes, folding width and case, and cutting sentences."""

import codecs
import re
from collections.abc import Iterator
from unicodedata import is_normalized, normalize

from predigest.errors import UnreadableError

WRAP = "\v"  # stands for a line end inside a sentence, so that a quote still knows its line
GAP = "\t"  # stands where something with letters of its own (an image, say) was dropped; no quote crosses it
HAN = "\u3400-\u9fff"

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_WIDE = re.compile("[\uff01-\uff5e\u3000\xa0\u202f\u2009\u2212\u2011\u0130]")
_NARROW = {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)} | {"\u2212": "-", "\u2011": "-", "\u0130": "I"}
HAN_CHARACTER = re.compile(f"[{HAN}]")
NOT_LETTERS = re.compile(r"[\W_]+")
ASCII_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_SENTENCE_END = re.compile(
    r"[。！？.!?\t](?:(?<=[。！？\t])[”」』）]?|(?<=[!?])(?=[ \v]|[^\x00-\x7f])"
    r"|(?<!\bvs\.)(?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<!Fig\.)(?<!\b[A-Z]\.)[\"”)]?(?=[ \v]+(?![a-z]+\b)))"
)
_HAN_WRAP = re.compile(r"(?<=[^\x00-\x7f])\v(?=[^\x00-\x7f])")


def decode(data: bytes) -> tuple[str, list[str]]:
    """A file's text with `\\n` line ends and no control characters, and warnings on what was lost."""
    text, warnings = _guess_encoding(data)
    text = _with_newlines(_COLOUR.sub("", text) if "\x1b" in text else text).rstrip("\0")
    clean, controls = _CONTROL.subn("", text)
    if text.count("\0") > len(text) // 50 or controls > 20 + len(text) // 20:
        raise UnreadableError("binary content, not text")
    return normalize("NFC", clean.replace("\xa0", " ")), warnings


def source_lines(data: bytes) -> list[str]:
    """The lines of a file that `decode` has accepted before. Those that are shown must go through `printable`."""
    return _with_newlines(_guess_encoding(data)[0]).split("\n")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guess_encoding(data: bytes) -> tuple[str, list[str]]:
    encodings = [name for bom, name in _BOMS if data.startswith(bom)][:1]
    head = data[:2000]
    if not encodings and b"\0" in head and not _has_stray_nuls(data):
        even, odd = head[0::2].count(0), head[1::2].count(0)
        if max(even, odd) > 4 * min(even, odd) and (b"\n\0" in data or b"\0\n" in data):
            encodings = ["utf-16-le" if odd > even else "utf-16-be"]
    for encoding in encodings or ["utf-8", "gb18030"]:
        decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(data)
        except UnicodeError:
            if encoding == "utf-8" and (damaged := _nearly_utf8(data)):
                return damaged, ["some bytes are not UTF-8 and were replaced"]
            continue
        if encoding != "gb18030" or _reads_as_chinese(text):
            return text, ["the file ends in the middle of a character"] if decoder.getstate()[0] else []
    if not encodings and not re.search(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", data):
        return data.decode("cp1252"), []
    raise UnreadableError("undecodable: not UTF-8, UTF-16 or GB18030 text")


def _has_stray_nuls(data: bytes) -> bool:
    """Whether it is UTF-8 with a NUL here and there, as opposed to UTF-16."""
    return data.count(0) * 50 <= len(data) and "\ufffd" not in data.decode("utf-8", "replace")


def _nearly_utf8(data: bytes) -> str:
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    return text if len(text) - len(text.encode("ascii", "ignore")) > 20 * bad else ""


def _reads_as_chinese(text: str) -> bool:
    """Western accents also decode as GB18030, but into rare characters."""
    han = "".join(HAN_CHARACTER.findall(text[:20000]))
    return len(han.encode("gb2312", "ignore")) >= len(han)


def printable(text: str) -> str:
    """Text from outside `decode` (a file name, a YAML escape) without control characters or lone surrogates."""
    return text if text.isprintable() else _CONTROL.sub("", text.encode("utf-8", "replace").decode())


def narrow(text: str) -> str:
    """Full-width letters, digits and punctuation as ASCII. Every character keeps its position."""
    if text.isascii():
        return text
    text = text.replace("，", ",").replace("：", ":").replace("（", "(").replace("）", ")").replace("；", ";")
    return _WIDE.sub(_narrowed, text) if not is_normalized("NFKC", text) or "−" in text or "İ" in text else text


def _narrowed(found: re.Match[str]) -> str:
    return _NARROW.get(found[0], " ")


def letters(text: str) -> str:
    """Only the letters and digits, in one case and width: the form in which names are compared."""
    if text.isascii():
        return text.encode().translate(None, ASCII_NOT_LETTERS).decode().lower()
    return NOT_LETTERS.sub("", normalize("NFKC", text).casefold())


def language_of(text: str) -> str:
    """`zh` where Chinese carries the text, else `en`."""
    sample = text[:: len(text) // 300 + 1]
    return "zh" if not sample.isascii() and len(HAN_CHARACTER.findall(sample)) * 8 > len(sample) else "en"


def width(text: str) -> int:
    """Roughly the columns that the text takes, which is also how much it says."""
    return (len(text) + len(text.encode())) // 2


def sentence_spans(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends."""
    for found in _SENTENCE_END.finditer(text, start):
        yield start, found.end()
        start = found.end()
    if start < len(text):
        yield start, len(text)


def unwrap(text: str) -> str:
    """The text on one line."""
    return (_HAN_WRAP.sub("", text).replace(WRAP, " ") if WRAP in text else text).replace(GAP, " ").strip()


def quote_at(text: str, line: int, start: int, end: int, focus: int | None = None, limit: int = 240) -> tuple[int, str]:
    """The line on which `text[start:end]` begins, and that run, cut around `focus` if it is too long."""
    before = after = ""
    if end - start > limit:
        if focus is not None and focus - start > limit * 2 // 3:
            start, before = _word_edge(text, focus - limit // 2), "…"
        if end - start > limit:
            end, after = _word_edge(text, start + limit), "…"
    run = text[start:end]
    start += len(run) - len(run.lstrip())
    return line + text.count(WRAP, 0, start), before + unwrap(run) + after


def clip(text: str, columns: int) -> str:
    """The text cut to about that many columns, with `…` at a cut."""
    if (used := width(text)) <= columns:
        return text
    return text[: _word_edge(text, len(text) * columns // used)].rstrip(" ,，;；、:：(（") + "…"


def _word_edge(text: str, at: int) -> int:
    """The nearest position at or before `at` that splits no word or number."""
    for edge in range(at, max(at - 24, 0), -1):
        if not (text[edge - 1].isascii() and text[edge - 1] != " " and text[edge].isascii()):
            return edge
    return at

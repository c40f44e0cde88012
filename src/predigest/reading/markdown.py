"""Markdown to blocks of visible text, each with its line."""

import re
from typing import Any

import pyromark

from predigest.reading.block import Block, Kind, check_depth
from predigest.reading.html import HtmlReader, link_in
from predigest.reading.text import GAP, WRAP, printable, width

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_FORMATTING = re.compile(
    r"(?i)<!--|</?(a|b|strong|br|i|em|u|s|sub|sup|span|font|small|mark|code|kbd|img|p|div|details|summary|t[dr])[\s/>]"
)
# CommonMark leaves `**标签：**文字` unparsed, as its rules for emphasis assume spaces between words.
_STRAY_BOLD = re.compile(r"\*\*([^*]{1,300})\*\*")
_OWN_LINE = re.compile(
    r"[(（]?\w[)）、]|(?:[\u3400-\u9fff]{2} ?|[A-Z][a-z]{2,9} )[0-9]{1,2} ?[【:：·\[]|[①-⑳•·【]|https?://"
    r"|[^\s:：,，。]{1,12}(?: \w{1,12})?[:：]|[☀-➿\U0001f300-\U0001faff]"
)
_MAX_WRAPPED_LINES = 10
_BLOCK_ENDS = ("Item", "Paragraph")


def read_blocks(text: str) -> list[Block]:
    """The visible lines of a Markdown text, in order."""
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._data = text, text.encode()
        self._blocks: list[Block] = []
        self._html = HtmlReader(self._blocks)
        self._block: Block | None = None
        self._parts: list[str] = []
        self._cells: list[str] = []
        self._header: tuple[str, ...] = ()
        self._numbers: list[int | None] = []  # the next number of each open list
        self._marks: list[tuple[int, Any]] = []  # where each open bold run, link or image starts
        self._offset = self._depth = 0
        self._line = 1

    def read(self) -> list[Block]:
        parts = self._parts
        events: Any = _PARSER.events_with_range(self._text, merge_text=True)
        for event, span in events:  # the commonest events are dealt with here, as this loop is the hottest of all
            if event.__class__ is str:
                self._break(event, span["start"])
                continue
            kind, value = event.popitem()
            if kind == "End":
                if value in _BLOCK_ENDS:
                    self._flush()
                else:
                    self._end(value)
            elif kind == "Start":
                if value == "Strong" and self._block is not None:
                    self._marks.append((len(parts), None))
                else:
                    self._start(value, span["start"])
            elif kind == "Text" or kind == "Code":
                if self._block is None:
                    self._begin("text", span["start"])
                parts.append(value)
            elif kind == "Html":
                parts.append(value)
            elif kind == "InlineHtml":
                self._inline_html(value, span["start"])
        self._flush()
        self._html.flush()
        return self._blocks

    def _begin(self, kind: Kind, offset: int) -> Block:
        if self._block is not None:
            self._flush()
        if offset > self._offset:
            self._line += self._data.count(b"\n", self._offset, offset)
            self._offset = offset
        block = self._block = Block(kind, self._line, len(self._numbers))
        return block

    def _start(self, tag: Any, offset: int) -> None:
        detail: Any
        name, detail = (tag, None) if tag.__class__ is str else tag.popitem()
        if name == "Item":
            number = self._begin("entry", offset).number = self._numbers[-1]
            self._numbers[-1] = None if number is None else number + 1
        elif name in ("Strong", "Link", "Image"):
            if self._block is None:
                self._begin("text", offset)
            self._marks.append((len(self._parts), detail))
        elif name == "Paragraph":
            if not (self._block and self._block.kind == "entry" and not self._parts):
                self._begin("text", offset)
        elif name in ("List", "BlockQuote"):
            self._flush()
            self._depth += 1
            check_depth(self._depth)
            if name == "List":
                self._numbers.append(detail)
        elif name == "Heading":
            self._begin("heading", offset).level = int(detail["level"][1])
        elif name in ("TableRow", "TableHead"):
            self._begin("row", offset)
        elif name in ("CodeBlock", "HtmlBlock"):
            self._begin("code", offset)

    def _end(self, tag: Any) -> None:
        name = tag if tag.__class__ is str else next(iter(tag))
        if name in ("Strong", "Link", "Image"):
            self._end_inline(name)
        elif name == "Heading":
            self._flush()
        elif name == "TableCell":
            self._cells.append(self._take())
        elif name in ("List", "BlockQuote"):
            self._depth -= 1
            if name == "List":
                self._numbers.pop()
        elif name == "TableHead":
            self._header, self._cells, self._block = tuple(self._cells), [], None
        elif name == "TableRow" and self._block:
            self._block.header, self._block.cells, self._cells = self._header, tuple(self._cells), []
            if len(self._block.cells) > 1 and not any(self._block.cells[1:]):  # text right below a table
                self._block.kind, self._block.cells = "text", self._block.cells[:1]
            self._parts.append(" | ".join(self._block.cells))
            self._flush()
        elif name in ("HtmlBlock", "CodeBlock") and self._block:
            raw = "".join(self._parts)
            if name == "HtmlBlock" or self._html.open_tables:  # indented HTML after a blank line parses as code
                self._html.feed(raw, self._block.line)
                self._block = None
                self._parts.clear()
            else:
                self._parts[:] = [raw.replace("\n", WRAP)]
                self._flush()

    def _end_inline(self, name: str) -> None:
        if not (self._marks and self._block):
            return
        start, detail = self._marks.pop()
        if name == "Image":
            self._parts[start:] = [GAP]
        elif name == "Link":
            self._block.links.append(("".join(self._parts[start:]).strip(), detail["dest_url"]))
            if detail["link_type"] == "Reference":
                self._parts.append(GAP)
        elif not self._block.bold:
            self._block.bold = "".join(self._parts[start:]).strip()

    def _inline_html(self, html: str, offset: int) -> None:
        if self._block is None:
            self._begin("text", offset)
        tag = _FORMATTING.match(html)
        name, closes = (tag[1] or "").lower() if tag else "", html.startswith("</")
        if not tag:
            self._parts.append(html.replace("\n", WRAP))  # `<EOS>` is what the writer meant to say
        elif name == "br":
            self._parts.append(GAP)
        elif name in ("a", "b", "strong") and not closes:
            self._marks.append((len(self._parts), {"dest_url": link_in(html), "link_type": "Inline"}))
        elif name in ("a", "b", "strong") and self._marks and self._marks[-1][1]:
            self._end_inline("Link" if name == "a" else "Strong")

    def _break(self, event: str, offset: int) -> None:
        if event == "Rule":
            self._blocks.append(Block("rule", self._begin("rule", offset).line))
            self._block = None
        elif self._marks or (self._block and self._block.kind == "heading"):
            self._parts.append(WRAP)
        else:
            self._begin("text", self._data.find(b"\n", offset) + 1).opens = False

    def _take(self) -> str:
        text = "".join(self._parts).strip()
        self._parts.clear()
        self._marks.clear()
        if "**" in text and self._block:
            if not self._block.bold and (stray := _STRAY_BOLD.search(text)):
                self._block.bold = stray[1].strip()
            text = text.replace("**", "")
        if not text.isprintable():  # a character reference can spell a control character
            text = WRAP.join(printable(part).replace("\n", " ") for part in text.split(WRAP))
        return text

    def _flush(self) -> None:
        block = self._block
        if block is None:
            return
        block.text = self._take()
        self._block = None
        if not block.opens and self._blocks and _wraps(self._blocks[-1], block):
            self._blocks[-1].text += WRAP + block.text
            self._blocks[-1].links += block.links
        elif block.text or block.links:
            self._blocks.append(block)


def _wraps(above: Block, below: Block) -> bool:
    """Whether a paragraph's next line goes on with the sentence, as hard-wrapped prose does."""
    if not (above.text and below.text) or above.kind not in ("text", "entry") or above.text == above.bold:
        return False
    if above.text.count(WRAP) >= _MAX_WRAPPED_LINES or _OWN_LINE.match(below.text):
        return False
    last = above.text[-1]
    if last in ",，、":
        return True
    if (below.bold and below.text.startswith(below.bold)) or not (last.isalnum() or last in "%×)-→"):
        return False
    last_line = above.text.rpartition(WRAP)[2]
    if "://" in last_line.rpartition(" ")[2]:
        return False
    if last > "\u3400":
        return width(last_line) >= 30
    return below.text[0].islower() or width(last_line) >= (30 if below.text[0].isdigit() else 60)

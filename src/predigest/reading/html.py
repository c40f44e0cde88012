"""Blocks from the raw HTML in a Markdown file: tables, lists, headings and `<details>`."""

import re
from html import unescape

from predigest.reading.block import Block, Kind, check_depth
from predigest.reading.text import GAP, printable

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,15})(?![a-zA-Z0-9])([^<>]*)>|<!--.*?(?:-->|\Z)", re.DOTALL)
_HREF = re.compile(r"""href\s{0,3}=\s{0,3}["']?([^"'\s>]+)""", re.IGNORECASE)
_BREAKS = frozenset(("p", "br", "div", "dt", "dd", "blockquote", "section", "hr", "pre", "caption"))
_CONTAINERS = frozenset(("details", "div", "table", "ul", "ol", "blockquote", "section"))
_HEADINGS = {f"h{level}": level for level in range(1, 7)}


def link_in(tag: str) -> str:
    """The address of an `<a>` tag."""
    found = _HREF.search(tag)
    return printable(unescape(found[1])) if found else ""


class HtmlReader:
    """Appends to `blocks`. It keeps its state, as a blank line splits one table over several HTML blocks."""

    def __init__(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self._block: Block | None = None
        self._parts: list[str] = []
        self._cells: list[str] = []
        self._header: tuple[str, ...] | None = None
        self._depth = self._lists = self._bold_from = 0
        self._link = ("", 0)
        self._is_hidden = self._is_header = self._continues = False
        self.open_tables = 0

    def feed(self, html: str, line: int) -> None:
        """Reads a run of HTML that starts on that line."""
        at = 0
        for tag in _TAG.finditer(html):
            self._text(html[at : tag.start()], line)
            line += html.count("\n", at, tag.start())
            if tag[2]:
                (self._close if tag[1] else self._open)(tag[2].lower(), tag[3], line)
            line += tag[0].count("\n")
            at = tag.end()
        self._text(html[at:], line)
        if not self.open_tables:
            self.flush()

    def flush(self) -> None:
        """Ends the block being read."""
        block, self._block = self._block, None
        if block and block.kind == "row":
            self._end_cell()
            block.cells, self._cells = tuple(self._cells), []
            block.text = " | ".join(block.cells)
            if self._header is None and (self._is_header or not (block.links or len(block.text) > 60)):
                self._header = block.cells
                return
            block.header = self._header = self._header or ()
            if self._continues and len(block.cells) == 1:  # a cell across the table describes the row above
                block.kind, block.level, block.cells = "text", 1, ()
        elif block:
            block.text = self._take()
        if block and (block.text or block.links):
            self._blocks.append(block)

    def _take(self) -> str:
        text, self._parts = re.sub(r"[ \n]+", " ", "".join(self._parts)).strip(), []
        return text

    def _end_cell(self) -> None:
        if self._parts:
            self._cells.append(self._take())

    def _start(self, kind: Kind, line: int, level: int = 0) -> Block:
        self.flush()
        self._block = Block(kind, line, level)
        return self._block

    def _text(self, text: str, line: int) -> None:
        if self._is_hidden or not (text.strip() or self._parts):
            return
        if self._block is None:
            self._start("text", line, self._lists)
        if self._block and text.strip() and not any(self._cells) and not any(self._parts):
            self._block.line = line + text.count("\n", 0, len(text) - len(text.lstrip()))
        self._parts.append(printable(unescape(text)).replace(GAP, " "))

    def _open(self, name: str, attributes: str, line: int) -> None:
        in_row = self._block is not None and self._block.kind == "row"
        if name in _CONTAINERS:
            self._depth += 1
            check_depth(self._depth)
        if name in ("script", "style"):
            self._is_hidden = True
        elif name == "table":
            self.flush()
            self.open_tables, self._header = self.open_tables + 1, None
        elif name == "tr":
            self._start("row", line)
            self._is_header = False
        elif name in ("td", "th"):
            self._end_cell()
            self._parts.append("")
            self._is_header, self._continues = name == "th", "colspan" in attributes
        elif name in ("b", "strong"):
            self._bold_from = len(self._parts)
        elif name == "a":
            self._link = (link_in(attributes), len(self._parts))
        elif in_row:
            self._parts.append(GAP if name in _BREAKS or name == "li" else "")
        elif name in _HEADINGS:
            self._start("heading", line, _HEADINGS[name])
        elif name == "summary":
            self._start("summary", line)
        elif name in ("ul", "ol"):
            self._lists += 1
        elif name == "li":
            self._start("entry", line, max(self._lists, 1))
        elif name in _BREAKS and self._parts:
            self.flush()

    def _close(self, name: str, _attributes: str, line: int) -> None:
        block = self._block
        in_row = block is not None and block.kind == "row"
        if name in _CONTAINERS:
            self._depth = max(self._depth - 1, 0)
        if name in ("script", "style"):
            self._is_hidden = False
        elif name in ("b", "strong") and block:
            block.bold = block.bold or " ".join("".join(self._parts[self._bold_from :]).split())
        elif name == "a" and self._link[0]:
            text = " ".join("".join(self._parts[self._link[1] :]).split())
            (block or self._start("text", line, self._lists)).links.append((text, self._link[0]))
        elif name == "table":
            self.flush()
            self.open_tables = max(self.open_tables - 1, 0)
        elif name == "tr" or (not in_row and (name in ("summary", "li", "p") or name in _HEADINGS)):
            self.flush()
        elif name in ("ul", "ol") and not in_row:
            self._lists = max(self._lists - 1, 0)
        elif name == "details" and not in_row:
            self.flush()
            self._blocks.append(Block("end", line))

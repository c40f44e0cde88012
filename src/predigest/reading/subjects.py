"""What each node of an outline is about: its paper, its link and its rating, as opposed to those it only cites."""

import re

from predigest.reading.arxiv import ID_SPELLING, find_ids, ids_in
from predigest.reading.block import Block
from predigest.reading.labels import is_collection, is_tag_line, role_of
from predigest.reading.lexicon import lexicon
from predigest.reading.links import BARE_URL, urls_in
from predigest.reading.outline import Node
from predigest.reading.ratings import counts_votes, rating_in_field, rating_in_title
from predigest.reading.text import letters, narrow, sentence_spans
from predigest.reading.titles import clean_title, marked_title, name_before, name_in, names_things, title_of

_MAY_CITE = re.compile(r"[./](?:(?<=[0-9]\.)[0-9]{4}|(?<=/)(?:/|[0-9]{7}|10|5))")
_OPENS_WITH_POINTER = re.compile(rf"\W*(?:见|编号|see )?(?:{ID_SPELLING.pattern[4:]}|https?://|arxiv\.org|[★⭐])", re.I)


def mark_subjects(node: Node) -> None:
    """Fills in the subject of the node and of all below it."""
    head = node.blocks[0] if node.blocks else None
    if head and head.kind != "code":
        _read_own_lines(node, head)
    if not node.children:
        node.stands = node.stands or (not node.is_pointer and _has_subject(node))
        return
    for child in node.children:
        first = child.blocks[0]
        if (
            child.children
            or first.label == "rating"
            or first.kind == "row"
            or len(child.blocks) > 1
            or _may_point(first)
        ):
            mark_subjects(child)  # most lines point nowhere, and are spared it
    if node.kind != "file" and head and head.label:
        _pass_through(node, head)
    else:
        _take_from_pointers(node)
        if not node.paper and node.kind in ("file", "section"):
            _take_from_only_child(node)
        node.is_pointer = False
        node.stands = node.stands or _has_subject(node)
    node.holds = sum(child.stands or child.holds for child in node.children)


def _has_subject(node: Node) -> bool:
    return bool(node.paper or node.url or node.stars is not None)


def _read_own_lines(node: Node, head: Block) -> None:
    if head.label == "rating":
        node.stars = rating_in_field(head.plain[: head.body], head.plain[head.body :])
        node.is_pointer = True
        return
    if node.kind == "row" and not head.label:
        _read_row(node, head)
        return
    if head.label not in ("", "link") or not any(map(_may_point, node.blocks)):
        return
    urls = urls_in(head)
    if node.kind in ("file", "section") or head.label:
        papers = papers_of(head)
        node.paper = papers[0] if len(papers) == 1 or (papers and head.label) else ""
        node.url, node.is_pointer, node.is_titled = urls[0] if urls else "", bool(head.label), not head.label
        node.stars = rating_in_title(head.plain)
        return
    node.is_titled = bool(marked_title(head))
    node.is_pointer = not node.is_titled and node.kind != "part" and _only_points(head)
    node.paper = next(iter(papers_of(head)), "") if node.is_pointer else _leading_paper(head)
    node.url = urls[0] if urls and (node.paper or not papers_of(head)) else ""
    node.stars = next((stars for b in node.blocks if (stars := rating_in_title(b.plain)) is not None), None)
    if not node.paper and len(node.blocks) > 1:  # a plain title line, with the id on a line of its own below
        node.paper = next((papers[0] for b in node.blocks[1:3] if _only_points(b) and (papers := papers_of(b))), "")


def _may_point(block: Block) -> bool:
    """A quick test for a link, an id or a rating."""
    text = block.plain
    if block.links or (("." in text or "/" in text) and _MAY_CITE.search(text)):
        return True
    return "★" in text or "⭐" in text or "🌟" in text or "score:" in text or "rating:" in text or "评分:" in text


def _read_row(node: Node, row: Block) -> None:
    papers, urls = [paper for paper in papers_of(row) if not _is_named_otherwise(row, paper)], urls_in(row)
    node.paper, node.url = papers[0] if papers else "", urls[0] if urls else ""
    for name, cell in zip(row.header, row.cells, strict=False):
        if role_of(name) == "rating" and not counts_votes(" ".join(row.header)):
            node.stars = rating_in_field(name, narrow(cell))
    if node.stars is None and (node.paper or node.url):
        node.stars = rating_in_title(row.plain)
    node.stands = names_things(row.header) is not None and len(row.cells) > 2
    node.is_titled = True


def _is_named_otherwise(block: Block, paper: str) -> bool:
    """In `Magnet | follows Cross-Session Threats (2604.21131)`, the id is not Magnet's."""
    at = block.plain.find(paper)
    name = letters(name_before(block.text, at)) if at > 0 else ""
    return bool(name) and name[:12] not in letters(title_of(block)) and letters(title_of(block)) not in name


def papers_of(block: Block) -> list[str]:
    """The ids that a line writes or links, each once."""
    if block.papers is None:
        block.papers = list(dict.fromkeys(ids_in(" ".join([block.plain, *(url for _, url in block.links)]))))
    return block.papers


def _only_points(block: Block) -> bool:
    """A line that opens with an id or address, a line of tags, or one that is nothing but labelled links."""
    if _OPENS_WITH_POINTER.match(block.plain):
        return True
    if is_tag_line(block):
        return True
    rest = block.plain
    for text, _ in block.links:
        rest = rest.replace(narrow(text), "", 1)
    rest = letters(BARE_URL.sub("", ID_SPELLING.sub("", rest[:400])))
    return not rest or bool(role_of(rest))


def _leading_paper(block: Block) -> str:
    """The paper that a line's first sentence names, unless it is brought up for comparison."""
    _, end = next(sentence_spans(block.text), (0, 0))
    places = [(found.start, found.arxiv_id) for found in find_ids(block.plain) if not found.is_malformed]
    labelled = []
    for text, url in block.links:
        for paper in ids_in(url):
            if role_of(text) or not text or ID_SPELLING.match(text):
                labelled.append(paper)
            else:
                places.append((max(block.text.find(text), 0), paper))
    if places:
        at, paper = min(places)
        alone = len({paper for _, paper in places}) == 1 and not letters(block.plain[at + 16 :])
        is_cited = _is_passing(block, at) or (block.bold and _is_named_otherwise(block, paper))
        if (at <= end or alone) and not is_cited:
            return paper
    return labelled[0] if labelled else ""


def _is_passing(block: Block, at: int) -> bool:
    name = name_before(block.text, at)
    start = block.text.rfind(name, 0, at) if name else at
    before = block.plain[max(0, start - 24) : start].lower().rstrip(" ([")
    hits = lexicon("cue.passing").find(before)
    return bool(hits) and len(before) - hits[-1][1] <= (4 if name else 0)


def _pass_through(node: Node, head: Block) -> None:
    """A labelled part (`### Links`, `- Source:`) is no subject; a link label hands on what it holds."""
    pointers = [child for child in node.children if child.is_pointer and _has_subject(child)]
    if len({child.paper for child in pointers if child.paper}) > 1:
        _let_stand(pointers)
    elif head.label in ("link", "meta", "rating"):
        _take_from_pointers(node)
        node.is_pointer = True


def _let_stand(pointers: list[Node]) -> None:
    for child in pointers:
        if child.paper:
            child.is_pointer, child.stands = False, True


def _take_from_pointers(node: Node) -> None:
    pointers = [child for child in node.children if child.is_pointer]
    if not pointers:
        return
    papers = list(dict.fromkeys(child.paper for child in pointers if child.paper))
    if len(papers) > 1 and not node.paper and not any(child.blocks[0].label for child in pointers if child.paper):
        _let_stand(pointers)  # a plain list of papers
        return
    if not node.paper and papers:
        node.paper = papers[0]
    for child in pointers:
        node.url = node.url or child.url
        node.stars = child.stars if node.stars is None else node.stars


def _take_from_only_child(node: Node) -> None:
    """A section whose opening names one thing, and in which nothing else has a subject, is about that thing."""
    standing = [child for child in node.children if child.stands]
    if not standing or any(child.holds and not child.blocks[0].label for child in node.children if not child.stands):
        return
    first = standing[0]
    if any(other.paper != first.paper or not first.paper for other in standing[1:]) or first.kind in ("part", "row"):
        return
    title = clean_title(node.blocks[0].text) if node.blocks else ""
    name = letters(name_in(title))
    is_named = bool(name) and name in letters(first.blocks[0].text)
    others = [child for child in node.children if child not in standing]
    sections = [child for child in others if child.kind == "section"]
    facets = sum(bool(child.blocks[0].label) for child in sections)
    opens = first is next((child for child in node.children if not child.blocks[0].label), None)
    if node.kind == "file" and sections and not is_named and facets * 2 < len(sections):
        return
    if first.kind == "paragraph" and not first.is_titled:
        is_about = is_named or (opens and not (node.url and first.paper and name))
    else:
        is_about = not is_collection(title) and (is_named or (opens and (facets > 0 or not title_of(first.blocks[0]))))
    if is_about:
        node.paper, node.url = first.paper, node.url or first.url
        node.stars = first.stars if node.stars is None else node.stars
        for child in standing:
            child.stands = False

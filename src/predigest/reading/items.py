"""Splits an outline into items, each about one thing. Every block ends up in exactly one."""

from dataclasses import dataclass, field

from predigest.reading.block import Block
from predigest.reading.labels import is_collection, is_tag_line, role_in
from predigest.reading.outline import Node
from predigest.reading.titles import title_of

_OUTER_WINS = ("aside", "meta", "risk")


@dataclass(slots=True)
class Item:
    """One thing that a note tells."""

    kind: str  # the kind of node it grew from, or `frame` for the lines around other items
    title: str
    headings: tuple[str, ...]
    paper: str = ""
    url: str = ""
    stars: float | None = None
    is_titled: bool = False  # the producer gave it a title, as opposed to it being named after its first words
    is_aside: bool = False  # housekeeping, such as plans for tomorrow
    group_line: int | None = None  # of the title that it shares with its sibling parts
    blocks: list[Block] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)  # for each block: what it tells, from the labels on and above it
    scopes: list[str] = field(default_factory=list)  # for each block: the sub-heading or bullet that it stands under


def split_items(root: Node) -> list[Item]:
    """The items of a marked outline, in the order of their first lines."""
    items: list[Item] = []
    _split(root, None, (), False, items)
    return sorted((item for item in items if item.blocks), key=lambda item: item.blocks[0].line)


def _split(node: Node, parent: Node | None, headings: tuple[str, ...], is_aside: bool, items: list[Item]) -> None:
    head = node.blocks[0] if node.blocks else None
    label = head.label if head else ""
    is_aside = (is_aside or label in ("aside", "meta")) and node.kind != "file" and not (node.paper and node.is_titled)
    item = Item(node.kind, title_of(head) if head else "", headings, is_aside=is_aside)
    items.append(item)
    below = (*headings, head.text) if head and (node.kind in ("file", "section") or node.holds) else headings
    if _is_one_thing(node, item.title):
        item.paper, item.url, item.stars = node.paper, node.url, node.stars
        item.is_titled = (
            node.is_titled or node.kind in ("file", "section", "row") or bool(head and head.bold)
        ) and not label
        if node.kind == "part" and parent and parent.kind != "file" and not is_collection(parent.blocks[0].text):
            item.group_line = parent.blocks[0].line
            item.stars = parent.stars if item.stars is None else item.stars
        apart: list[tuple[Node, Node]] = []
        _absorb(node, node, item, "", "", apart)
        for child, above in apart:
            _split(child, above, below, is_aside, items)
        return
    item.kind = "frame"
    _add_blocks(node, item, "", "")
    for child in node.children:
        first = child.blocks[0]
        if child.kind != "section" and not (child.stands or child.holds) and (first.label or child.is_pointer):
            _absorb(child, child, item, "", "", [])
        else:
            _split(child, node, below, is_aside, items)


def _is_one_thing(node: Node, title: str) -> bool:
    if node.paper or not node.children:
        return True
    sections = [child for child in node.children if child.kind == "section"]
    facets = sum(bool(child.blocks[0].label) for child in sections)
    if node.stands and node.kind != "file":
        others = [child for child in node.children if child.stands and _is_rival(child, node)]
        return len(others) < (2 if node.url else 1)
    if node.kind == "file":
        return bool(title) and not is_collection(title) and _is_single_report(node, sections, facets)
    if any(child.stands or (child.holds and not child.blocks[0].label) for child in node.children):
        return False
    if node.kind != "section":
        return True
    if sections:
        return facets * 2 >= len(sections) and not is_collection(title)
    return not (is_collection(title) or node.blocks[0].label)


def _is_rival(child: Node, node: Node) -> bool:
    """Whether a child is a thing of its own beside a parent that has a link or a rating, but no paper."""
    if child.kind in ("part", "section"):
        return True
    return not node.url and child.is_titled and bool(child.paper or child.stars is not None)


def _is_single_report(root: Node, sections: list[Node], facets: int) -> bool:
    """A titled file with no paper is one item if its sections are aspects of one matter."""
    if sum(child.stands or child.holds for child in root.children if not child.blocks[0].label) > 1:
        return False
    if sections:
        return facets * 2 >= len(sections) or (root.stands and not any(s.stands for s in sections))
    return root.stands


def _absorb(node: Node, subject: Node, item: Item, role: str, scope: str, apart: list[tuple[Node, Node]]) -> None:
    role = _add_blocks(node, item, role, scope, node is subject)
    if node is not subject and node.children:
        scope = node.blocks[0].plain[:80]
    for child in node.children:
        if child.kind in ("section", "part") and child.paper not in ("", subject.paper) and child.stands:
            apart.append((child, node))
        elif child.children:
            _absorb(child, subject, item, role, scope, apart)
        else:
            _add_blocks(child, item, role, scope, False)


def _add_blocks(node: Node, item: Item, role: str, scope: str, is_head: bool = True) -> str:
    """Adds the node's own lines, and returns the role that its children inherit."""
    if not node.blocks:
        return role
    head = node.blocks[0]
    own = head.label or (role_in(head.plain[:60]) if node.kind == "section" and not is_head else "")
    if own in ("link", "rating") and not head.label:
        own = ""
    if own and (node.kind == "section" or role not in _OUTER_WINS) and not (role == "aside" and own != "risk"):
        role = own
    for block in node.blocks:
        item.blocks.append(block)
        item.scopes.append(scope)
        if (
            block.kind == "code"
            or (block.kind == "text" and is_tag_line(block))
            or (node.is_pointer and not head.label and len(block.text) < 40)
        ):
            item.roles.append("meta")
        elif block is head and node.kind in ("file", "section"):
            item.roles.append("title")
        else:
            item.roles.append(role)
    return role

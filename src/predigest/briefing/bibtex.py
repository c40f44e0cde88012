"""BibTeX for a brief's net-new papers. It holds what the notes say and what the id itself says, nothing more."""

import json
import re

_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {sign: "\\" + sign for sign in "&%$#_"}


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def bibtex_of(brief_json: str) -> str:
    """One `@misc` entry for each paper."""
    entries = []
    for paper in json.loads(brief_json)["net_new"]:
        paper_id = paper["arxiv_id"]
        year = int(paper_id.rpartition("/")[2][:2])
        fields = {
            "title": "{" + _escaped(paper["title"]) + "}" if paper["has_title"] else "",
            "author": " and ".join(map(_escaped, paper["authors"])),
            "year": str(year + (1900 if year > 90 else 2000)),
            "eprint": paper_id,
            "archivePrefix": "arXiv",
            "url": f"https://arxiv.org/abs/{paper_id}",
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        entries.append(f"@misc{{arxiv{re.sub('[^0-9a-z]', '_', paper_id)},\n{lines}}}\n")
    return "\n".join(entries)

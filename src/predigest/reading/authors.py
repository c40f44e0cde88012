"""The authors that a note lists for its paper."""

import re

from predigest.reading.passages import Passage
from predigest.reading.text import narrow

_LABEL = re.compile(r"(?i)\W*(?:authors?|作者)\W*$")
_AND_OTHERS = re.compile(r"\s*(?:et al\b|等|\.\.\.|…).*")
_PERSON = re.compile(r"[^\W\d_][\w.'-]*(?: [^\W\d_][\w.'-]*){1,4}|[\u3400-\u9fff]{2,4}")


def authors_in(passages: list[Passage]) -> list[str]:
    """Names as written, with `others` last where the list is cut short."""
    for passage in passages:
        is_labelled = (
            passage.role == "authors" if passage.kind == "field" else _LABEL.match(passage.text[: passage.body])
        )
        if is_labelled:
            listed, cuts = _AND_OTHERS.subn("", narrow(passage.text[passage.body :]).partition("(")[0])
            names = [name.strip() for name in re.split(r"[,;、]| and ", listed) if name.strip()]
            people = [name for name in names if _PERSON.fullmatch(name)]
            return people + ["others"] * bool(people and (cuts or len(people) < len(names)))
    return []

"""Text as terms for similarity. Chinese terms also count as their English equivalents."""

import re
from functools import lru_cache
from itertools import pairwise

from predigest.reading.lexicon import lexicon, word_set
from predigest.reading.text import HAN

_WORD = re.compile(r"[a-z][a-z0-9]+|[0-9]+[a-z][a-z0-9]*")
_HAN_RUN = re.compile(f"[{HAN}]{{2,}}")
_SUFFIX = re.compile(r"(?<=[a-z]{3})(?:ies|ing|ed|es|(?<!s)s|e|y)$")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """A crude stem: `caches`, `caching` and `cache` are one term."""
    return "" if word in word_set("cue.stop") else _SUFFIX.sub("", word)[:6]


def terms(text: str, han: bool = True) -> list[str]:
    """Stems and pairs of stems, and with `han`, pairs of Chinese characters. The text is in half width."""
    text = text.lower()
    stems = list(filter(None, map(stem, _WORD.findall(text))))
    found = stems + [f"{first} {second}" for first, second in pairwise(stems)]
    if not text.isascii():
        for _, _, tags in lexicon("term").find(text):
            found += _english(tags[0])
        for run in _HAN_RUN.findall(text) if han else ():
            found += map(str.__add__, run, run[1:])
    return found


@lru_cache(maxsize=1024)
def _english(tag: str) -> list[str]:
    return terms(tag.removeprefix("term."))


def fragments(title: str) -> list[str]:
    """Runs of four letters, by which a coined name (`MemLens`, `SpecLA`) is like the words it is made of."""
    words = [f"<{word}>" for word in _WORD.findall(title.lower()) if stem(word)]
    return ["#" + word[start : start + 4] for word in words for start in range(len(word) - 3)]

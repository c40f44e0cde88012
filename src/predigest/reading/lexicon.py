"""The word lists in `words/`, and finding their phrases in text."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from ahocorasick_rs import AhoCorasick, MatchKind

Hit = tuple[int, int, tuple[str, ...]]  # start, end, and the `table.key` of each list that has the phrase
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    merged: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in ("en", "zh", "glossary"):
        for table, lists in tomllib.loads((files(__package__) / f"words/{name}.toml").read_text("utf-8")).items():
            for key, phrases in lists.items():
                merged[table][key] += filter(None, phrases.split("|"))
    return merged


def word_table(table: str) -> dict[str, list[str]]:
    """One table of lists, both languages together."""
    return _tables()[table]


@cache
def word_set(name: str) -> frozenset[str]:
    """The phrases of the list `table.key`."""
    table, key = name.split(".")
    return frozenset(word_table(table)[key])


class Lexicon:
    """Finds the phrases of some lists in lower-case text: leftmost, longest, and Latin ones as whole words."""

    def __init__(self, names: Iterable[str]) -> None:
        tags: dict[str, list[str]] = defaultdict(list)
        for name in names:
            table, _, only = name.partition(".")
            for key in [only] if only else word_table(table):
                for phrase in word_table(table)[key]:
                    tags[phrase].append(f"{table}.{key}")
        for phrase in list(tags):
            if len(phrase) > 2 and phrase[-1] in _LETTERS:
                tags.setdefault(phrase + "s", tags[phrase])
        self._phrases = [(tuple(found), p[0] in _LETTERS, p[-1] in _LETTERS) for p, found in tags.items()]
        self._automaton = AhoCorasick(list(tags), matchkind=MatchKind.LeftmostLongest, store_patterns=True)

    def find(self, text: str) -> list[Hit]:
        """Every phrase in the text, in order."""
        hits = []
        for index, start, end in self._automaton.find_matches_as_indexes(text):
            tags, opens_word, ends_word = self._phrases[index]
            if (opens_word and text[start - 1 : start] in _LETTERS) or (ends_word and text[end : end + 1] in _LETTERS):
                continue
            hits.append((start, end, tags))
        return hits

    def may_occur_in(self, text: str) -> bool:
        """A quicker test that ignores word boundaries."""
        return bool(self._automaton.find_matches_as_strings(text))


@cache
def lexicon(*names: str) -> Lexicon:
    """The lexicon over whole tables (`metric`) or single lists (`cue.stub`)."""
    return Lexicon(names)

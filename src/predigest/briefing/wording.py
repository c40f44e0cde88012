"""The phrases of each language, from `templates/wording/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


class Wording:
    """`say("key", n=3)` fills in a phrase. One that has a `_one` twin uses it when `n` is 1."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._phrases = tomllib.loads((files("predigest.templates") / f"wording/{language}.toml").read_text("utf-8"))

    def __call__(self, key: str, /, **values: Any) -> str:
        phrase: str = (values.get("n") == 1 and self._phrases.get(f"{key}_one")) or self._phrases[key]
        return phrase.format(**values)

    def series(self, parts: list[str]) -> str:
        """A list within a sentence."""
        return self("comma").join(parts)

    def clauses(self, parts: list[str]) -> str:
        """Those of the parts that are not empty, as one sentence."""
        return self("semicolon").join(filter(None, parts))


@cache
def wording(language: str) -> Wording:
    return Wording(language)

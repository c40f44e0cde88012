"""A topic's keywords: drawing them from its living document, and the pattern that finds them."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from predigest.reading.document import Document
from predigest.reading.labels import role_of
from predigest.reading.lexicon import lexicon, word_set, word_table
from predigest.reading.text import HAN, narrow

_LIMIT = 40
_SMALL_DOCUMENT = 200  # entries; a larger document has enough phrases to do without single words
_SPLIT = re.compile(r"[,:;/&()·、与和及的]| and | for | of | in | vs\.? | - |等|其")
_KIND_OF_WORK = re.compile(r"(?i)^(?:awesome|general)[- ]|\b(?:surveys?|papers?|benchmarks?|variants?|optimization)$")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]")
_GAP = r"[ \t\x0b_\-\x{2010}-\x{2015}\x{2212}\x{3000}\x{a0}\x{ff0d}]*"
_NOT_WORD = "[^a-z0-9ａ-ｚ０-９]"


def draw_keywords(document: Document) -> list[str]:
    """The phrases of the headings, and those that the entries use most, each in both languages where known."""
    sections = [section for section in document.sections if not section.is_unfiled]
    titles = [narrow(entry.title) for entry in document.entries if not entry.section.is_unfiled]
    pairs = Counter(pair for title in titles for pair in set(_word_pairs(title)))
    text = " ".join(entry.text[:400] for entry in document.entries[:3000] if not entry.section.is_unfiled)
    lower = re.sub(r"[-\s]+", " ", text.lower())
    phrases = Counter[str]()
    for heading in (document.title, *(section.name for section in sections)):
        for phrase in _phrases(narrow(heading)):
            phrases[phrase] = 3 * (1 + lower.count(phrase.lower().replace("-", " ")))
    for pair, count in pairs.items():
        if count >= max(3, len(titles) // 80):
            phrases[pair] = max(phrases[pair], 2 * count)
    for name, count in Counter(word for word in _WORD.findall(text) if _COINED.search(word)).items():
        if count >= max(3, len(titles) // 40) and name.lower() not in word_set("cue.common"):
            phrases[name] = max(phrases[name], count)
    keywords: list[str] = []
    for phrase, _ in sorted(phrases.items(), key=lambda pair: (-pair[1], pair[0])):
        is_lone_word = phrase.isascii() and phrase.isalpha() and not _COINED.search(phrase)
        if is_lone_word and phrase.lower() not in document.title.lower() and len(titles) > _SMALL_DOCUMENT:
            continue
        if _is_specific(phrase) and not any(_key(known) in _key(phrase) for known in keywords):
            keywords.append(phrase)
    keywords = keywords[:_LIMIT]
    return list(dict.fromkeys(keywords + [other for keyword in keywords for other in _translations(keyword)])) or ["*"]


def _key(phrase: str) -> str:
    return re.sub(r"[-\s]", "", phrase.lower()).removesuffix("s")


def _word_pairs(title: str) -> list[str]:
    words = _WORD.findall(title.lower())
    return [f"{a} {b}" for a, b in pairwise(words) if not {a, b} & word_set("cue.stop") and min(len(a), len(b)) > 1]


def _phrases(heading: str) -> list[str]:
    phrases = []
    for part in _SPLIT.split(heading):
        for run in re.findall(rf"[{HAN}]+|[A-Za-z][-A-Za-z0-9 ]*[A-Za-z0-9]", part):
            words = _KIND_OF_WORK.sub("", run).split()
            if not run.isascii():
                phrases += [run[start:end] for start, end, _ in lexicon("term").find(run)] + [run] * (len(run) <= 6)
            elif 0 < len(words) <= 3:
                phrases.append(" ".join(words))
    return phrases


def _is_specific(phrase: str) -> bool:
    """Words that any note might use make poor keywords."""
    lower = phrase.lower()
    vague = word_set("cue.generic") | word_set("cue.common") | word_set("cue.stop")
    words = [word for word in re.split(r"[-\s]", lower) if word not in vague and word.removesuffix("s") not in vague]
    is_label = role_of(phrase) or lexicon("heading").find(lower)
    is_term = lower.replace("-", " ") in word_set("cue.topical")
    return is_term or (len(lower) > 1 and bool(words) and not is_label)


def _translations(keyword: str) -> list[str]:
    glossary, words = word_table("term"), keyword.lower().replace("-", " ")
    if not keyword.isascii():
        return [english for english, chinese in glossary.items() if keyword in chinese and _is_specific(english)][:1]
    parts = [words] if words in glossary else words.split()
    if not all(part in glossary for part in parts):
        return []
    # Chinese notes keep short acronyms: KV缓存 is commoner than 键值缓存.
    return ["".join(glossary[p][0] if len(p) > kept else p.upper() for p in parts) for kept in (0, 2)]


def keyword_pattern(keywords: list[str]) -> str:
    """An RE2 pattern that ignores case, width, and spacing or hyphens. Latin keywords are whole words or plurals."""
    if "*" in keywords:
        return ".*"
    groups: dict[tuple[bool, bool], list[str]] = {}
    for keyword in sorted(set(keywords)):
        plain = re.sub(r"[-\s_‐-―]+", "", unicodedata.normalize("NFKC", keyword).lower())
        if not plain:
            continue
        opens, ends = (character.isascii() and character.isalnum() for character in (plain[0], plain[-1]))
        characters = [_either_width(character) for character in plain]
        if ends and plain[-1] == "y":
            characters[-1] = "(?:[yｙ]|[iｉ][eｅ][sｓ])"
        groups.setdefault((opens, ends), []).append(_GAP.join(characters))
    alternatives = [
        (f"(?:^|{_NOT_WORD})" if opens else "")
        + f"(?:{'|'.join(patterns)})"
        + (f"(?:[eｅ]?[sｓ])?(?:$|{_NOT_WORD})" if ends else "")
        for (opens, ends), patterns in groups.items()
    ]
    return "(?i)" + "|".join(alternatives)


def _either_width(character: str) -> str:
    codes = [ord(character)]
    if "!" <= character <= "~":
        codes.append(codes[0] + 0xFEE0)
    if character in "23":
        codes.append(0xB0 + int(character))  # C²KV
    return "[" + "".join(f"\\x{{{code:x}}}" for code in codes) + "]"

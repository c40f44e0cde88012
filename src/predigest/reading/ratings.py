"""A producer's own rating, on a scale of five stars."""

import re

from predigest.reading.lexicon import lexicon

_STARS = re.compile(r"(?<![0-9kKmM万★⭐🌟☆\ufe0f])((?:[★⭐🌟]\ufe0f?){1,5})(½)?(☆{0,5})(?![★⭐🌟\ufe0f])")
_COUNT_BEFORE = re.compile(r"[0-9][kKmM万]? $|[0-9]{2} $")
_COUNT_AFTER = re.compile(r" ?\+?[0-9]")
_SCORE = r"(?<![0-9./])([0-9]{1,3}(?:\.[0-9]{1,2})?) ?/ ?(5|10|100)(?![0-9/])"
_LABELLED = re.compile(rf"{_SCORE}|^\W*([0-9]{{1,3}}(?:\.[0-9]{{1,2}})?)(?![0-9.,]*[0-9kKmM万%])")
_SCALE = re.compile(r"/ ?(?:5|10)")
_IN_TITLE = re.compile(rf"(?:[(\[]|[-—·|] |★ ?|⭐\ufe0f? ?){_SCORE} ?(?:[)\]]|$)|{_SCORE}$")
_INLINE = re.compile(
    r"(?i)(?:^|[(\[|·,;—-] ?)(score|rating|评分|评级) ?: ?([0-9]{1,2}(?:\.[0-9]{1,2})?(?: ?/ ?(?:5|10))?)(?![0-9%])"
)
_TEN_POINT_LABEL = re.compile(r"(?i)score|评分|打分")


def rating_in_field(label: str, value: str) -> float | None:
    """The rating in a field or a column that is labelled as one."""
    if (stars := _stars(value, is_labelled=True)) is not None:
        return stars
    found = _LABELLED.search(value[:40])
    if not found or "star" in label.lower() or (not found[2] and counts_votes(value)):
        return None
    number = float(found[1] or found[3])
    if found[2]:
        return _scaled(number, int(found[2]))
    return _scaled(number, 10 if number > 5 or _TEN_POINT_LABEL.search(label) else 5)


def counts_votes(text: str) -> bool:
    """Whether a score in this company is a forum's vote count."""
    return bool(lexicon("cue.votes").find(text.lower()))


def rating_in_title(text: str) -> float | None:
    """The rating on a line without a rating label. Here `8/10` may be a date, so it must stand apart."""
    if ("★" in text or "⭐" in text or "🌟" in text) and (stars := _stars(text, is_labelled=False)) is not None:
        return stars
    if "/" in text and _SCALE.search(text) and (found := _IN_TITLE.search(text)):
        return _scaled(float(found[1] or found[3]), int(found[2] or found[4]))
    is_labelled = ":" in text and ("评" in text or "score" in text.lower() or "rating" in text.lower())
    if is_labelled and (found := _INLINE.search(text)) and not counts_votes(text):
        return rating_in_field(found[1], found[2])
    return None


def _stars(text: str, is_labelled: bool) -> float | None:
    for found in _STARS.finditer(text):
        count = len(found[1].replace("\ufe0f", ""))
        if count == 1 and not found[3]:  # one star also marks a repository's stars, or decorates a heading
            is_count = _COUNT_BEFORE.search(text, 0, found.start()) or _COUNT_AFTER.match(text, found.end())
            if is_count or not (is_labelled or (found[1] == "★" and found.start())):
                continue
        return min(5.0, count + 0.5 * bool(found[2]))
    return None


def _scaled(number: float, scale: int) -> float | None:
    return int(number / scale * 10 + 0.5) / 2 if number <= scale else None

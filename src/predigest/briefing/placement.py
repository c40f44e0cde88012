"""Where a story belongs in the living document, and which entries there are nearest to it.

The document's own entries are the training data: a ridge regression from their TF-IDF vectors to their sections,
blended with each section's centroid and heading, which carry a document too small to learn from. In a large list,
sections that took papers of about the same month are favoured.
"""

import math
import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from predigest.reading.document import Document, Entry, Section
from predigest.reading.lexicon import lexicon
from predigest.reading.terms import fragments, terms
from predigest.reading.text import letters, narrow

Weights = dict[str, float]
_MAX_ENTRIES = 3000
_RIDGE, _IDF_POWER = 1.5, 0.8
_BODY_WEIGHT, _PAIR_WEIGHT, _FRAGMENT_WEIGHT = 0.5, 0.6, 0.35
_MONTHS_NEAR, _MONTH_POWER, _MIN_DATED = 4, 0.25, 100
_FITS, _NEAR, _SAME, _TITLE_NEARNESS = 0.02, 0.19, 0.9, 0.7
_MIN_TITLES = 5  # a phrase in that many titles is what the document is about
_AUTHORS = re.compile(r"(?:[A-Z][\w.'-]{0,20}(?: [A-Z][\w.'-]{0,20}){1,3} ?[,.] ?){2,}.*")


class Placement(NamedTuple):
    sections: list[Section]
    nearest: list[Entry]
    same_work: Entry | None  # an entry that seems to be this work under its title alone


def _filing_sections(document: Document) -> list[Section]:
    """The sections that take new entries. In a catalogue of papers, those are the ones that list some."""
    entries, linked = Counter[Section](), Counter[Section]()
    for entry in document.entries:
        entries[entry.section] += 1
        linked[entry.section] += entry.is_linked
    is_catalogue = linked.total() > max(50, entries.total() / 2)
    series = lexicon("heading.counter_series", "heading.watch_series")

    def takes_entries(section: Section) -> bool:
        if any(end - start >= len(section.name) - 2 for start, end, _ in series.find(section.name.lower())):
            return False
        if section.has_subsections:
            return (linked if is_catalogue else entries)[section] > 2
        return bool(linked[section]) or not (is_catalogue and entries[section])

    return [section for section in document.sections if not section.is_unfiled and takes_entries(section)]


def _month(paper: str | None) -> float:
    return int(paper[:2]) * 12 + int(paper[2:4]) if paper and "/" not in paper else math.nan


class Placer:
    """Built once for each version of a living document."""

    def __init__(self, document: Document) -> None:
        self.sections = _filing_sections(document)
        column = {section: n for n, section in enumerate(self.sections)}
        entries = [entry for entry in document.entries if entry.section in column and entry.title]
        self._titled = {letters(entry.title): entry for entry in reversed(entries)}
        self._entries = entries = entries[:: len(entries) // _MAX_ENTRIES + 1]
        self._han = document.language == "zh"
        titles = [self._title_weights(entry.title) for entry in entries]
        bodies = [_AUTHORS.sub("", entry.text[:600].replace(narrow(entry.title), "", 1)) for entry in entries]
        rows = list(map(self._with_body, titles, bodies))
        rows += [self._with_body(self._title_weights(one.name), " ; ".join(one.above)) for one in self.sections]
        frequency = Counter(term for row in rows for term in row)
        phrases = Counter(term for title in titles for term in title if " " in term)
        self._phrases = {phrase for phrase, count in phrases.items() if count >= _MIN_TITLES}
        self._terms = {term: n for n, term in enumerate(sorted(frequency))}
        self._idf = np.log((1 + len(rows)) / np.array([frequency[term] for term in self._terms], float)) ** _IDF_POWER
        self._labels = np.array([column[entry.section] for entry in entries], int)
        self._months = np.array([_month(entry.papers[0] if entry.papers else None) for entry in entries])
        self._priors: dict[float, Any] = {}
        if self._terms:
            self._fit(rows)
            self._by_title = self._vectors(titles + [{}] * len(self.sections)).tocsc()

    def _title_weights(self, title: str) -> Weights:
        return self._add(dict.fromkeys(fragments(narrow(title)), _FRAGMENT_WEIGHT), title, 1.0)

    def _with_body(self, title: Weights, body: str) -> Weights:
        return self._add(dict(title), body, _BODY_WEIGHT)

    def _add(self, weights: Weights, text: str, weight: float) -> Weights:
        for term, count in Counter(terms(narrow(text), self._han)).items():
            worth = weight if count == 1 else weight * (1 + math.log(count))
            weights[term] = weights.get(term, 0) + (worth * _PAIR_WEIGHT if " " in term else worth)
        return weights

    def _vectors(self, rows: list[Weights]) -> Any:
        columns = np.array([self._terms[term] for row in rows for term in row], int)
        weights = np.array([weight for row in rows for weight in row.values()]) * self._idf[columns]
        starts = np.cumsum([0, *map(len, rows)])
        return _unit_rows(_sparse((weights, columns, starts), (len(rows), len(self._terms))))

    def _query(self, weights: Weights) -> tuple[Any, Any]:
        """The known terms' columns and weights. Words that the document never uses count against the fit."""
        known = [term for term in weights if term in self._terms]
        columns = np.array([self._terms[term] for term in known], int)
        query = np.array([weights[term] for term in known]) * self._idf[columns]
        # Chinese pairs are too often unseen to count.
        unknown = sum(
            w * w for term, w in weights.items() if term not in self._terms and term.isalnum() and term.isascii()
        )
        return columns, query / (math.sqrt(query @ query + unknown * self._idf.max() ** 2) or 1)

    def _fit(self, rows: list[Weights]) -> None:
        vectors = self._vectors(rows)
        labels = np.concatenate([self._labels, np.arange(len(self.sections))])
        members = _sparse((np.ones(len(rows)), (labels, np.arange(len(rows)))))
        kernel = (vectors @ vectors.T).toarray() + _RIDGE * np.eye(len(rows))
        ridge = vectors.T @ np.linalg.solve(kernel, members.T.toarray())
        centroids = _unit_rows(members @ vectors).T.toarray()
        # The fewer entries a section has, the more its heading counts.
        headings = vectors[len(self._entries) :].T.toarray() * 3 / (2 + np.bincount(labels))
        self._scores = (ridge + centroids + headings).astype(np.float32)
        self._by_term = vectors.tocsc()

    def _prior(self, paper: str | None) -> Any:
        month, is_dated = _month(paper), ~np.isnan(self._months)
        if math.isnan(month) or is_dated.sum() < _MIN_DATED:
            return 1.0
        if month not in self._priors:
            count = len(self.sections)
            distances = abs(self._months[is_dated] - month)
            nearness = np.exp((distances.min() - distances) / _MONTHS_NEAR)
            active = np.bincount(self._labels[is_dated], nearness, count) + 0.3
            self._priors[month] = (active / np.sqrt(np.bincount(self._labels, minlength=count) + 1)) ** _MONTH_POWER
        return self._priors[month]

    def place(self, title: str, body: str, paper: str | None = None) -> Placement:
        """Up to three sections, best first; none if nothing in the document is like the story."""
        title_weights = self._title_weights(title)
        weights = self._with_body(title_weights, body)
        same_work = self._titled.get(letters(title)) if len(title) > 3 else None
        same_work = None if same_work and same_work.papers and paper else same_work
        if not any(term in self._terms and term.isalnum() for term in weights):
            return Placement([], [], same_work)
        (columns, query), (title_columns, title_query) = self._query(weights), self._query(title_weights)
        # Titles are compared on their own too, as descriptions in two languages hide how alike they are.
        by_title = _TITLE_NEARNESS * _product(self._by_title, title_columns, title_query)
        near = np.round(np.maximum(_product(self._by_term, columns, query), by_title), 5)
        scores = np.round(query @ self._scores[columns] * self._prior(paper), 5)
        best = np.argsort(-scores, kind="stable")[:3]
        # Among many entries, one is always a little like anything; so the more there are, the higher the bar.
        fits = near.max() >= _FITS * math.log(1 + len(near)) ** 0.9 or not self._phrases.isdisjoint(title_weights)
        runner_up = 0.25 if len(self._entries) >= _MIN_DATED else 0.5  # a small document gives noisier scores
        sections = [self.sections[n] for n in best if fits and scores[n] > runner_up * scores[best[0]] > 0]
        close = np.flatnonzero(near[: len(self._entries)] >= _NEAR)
        nearest = [self._entries[n] for n in close[np.argsort(-near[close], kind="stable")[:2]]]
        if not same_work and nearest and not nearest[0].papers and _overlap(title, nearest[0].title) >= _SAME:
            same_work = nearest[0]
        return Placement(sections, [entry for entry in nearest if entry is not same_work], same_work)


def _sparse(*arguments: Any) -> Any:
    from scipy.sparse import csr_matrix  # late, as a process that only hands out the work never needs it

    return csr_matrix(*arguments)


def _product(matrix: Any, columns: Any, weights: Any) -> Any:
    """`matrix[:, columns] @ weights` for a CSC matrix, without the cost of slicing one."""
    starts = matrix.indptr[columns]
    counts = matrix.indptr[columns + 1] - starts
    places = np.arange(counts.sum()) + np.repeat(starts - np.cumsum(counts) + counts, counts)
    return np.bincount(matrix.indices[places], matrix.data[places] * np.repeat(weights, counts), matrix.shape[0])


def _unit_rows(matrix: Any) -> Any:
    lengths = np.sqrt(np.asarray(matrix.multiply(matrix).sum(axis=1)).ravel())
    matrix.data /= np.repeat(np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return matrix


def _overlap(first: str, second: str) -> float:
    ours, theirs = set(terms(first)), set(terms(second))
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 6)

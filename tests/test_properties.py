"""Seeded property tests."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from space import FILED, Space, ids, pid

from predigest.briefing.escaping import markdown_text, readable
from predigest.claims.item import read_item
from predigest.claims.quantities import read_quantities
from predigest.config import Config
from predigest.errors import UnreadableError
from predigest.reading.document import read_document
from predigest.reading.note import read_note
from predigest.reading.text import decode
from predigest.warehouse.models import Models
from predigest.workspace import Workspace

PIECES = [
    *"\n\n\n  -*#>|[]()`_:.,%×→★（）：，。\t\\\"'&=",
    *("---\n", "## ", "- ", "1. ", "**", "|---|---|\n", "```", "<table>", "<tr>", "<td>", "</td>", "</table>", "<b>"),
    *("<details>", "<summary>", "</summary>", "</details>", "<a href='", "</a>", "<!--", "<think>", "&#0;", "&#10;"),
    *("title: ", "date: ", "score: ", "arXiv:", "2603.90001", "2026-03-05", "https://example.org/", "![", "]("),
    *(
        "Tern",
        "latency",
        "from ",
        " to ",
        " vs ",
        "从",
        "降至",
        "倍",
        "万",
        "待核实",
        "0",
        "1/3",
        "48",
        "2.5",
        " ms",
        "İ",
    ),
]
markup = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


@settings(max_examples=1000)
@given(st.one_of(st.binary(max_size=200), st.text(max_size=200).map(str.encode), markup.map(str.encode)))
def test_no_bytes_crash_the_reader(data):
    with suppress(UnreadableError):
        text = decode(data)[0]
        note = read_note(text)
        lines = [row.line for item in note.items for rows in read_item(item) for row in rows]
        lines += [one.line for one in (*note.mentions, *read_document(text).entries)]
        assert all(1 <= line <= text.count("\n") + 1 for line in lines)


@given(markup)
def test_escaped_text_renders_as_itself(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(f"x {markdown_text(text)} x")
    assert {child.type for child in tokens[1].children} == {"text"}
    assert "".join(child.content for child in tokens[1].children) == f"x {readable(text)} x"


numbers = st.integers(1, 9_999_999).flatmap(lambda n: st.sampled_from([Decimal(n), Decimal(n) / 100]))
units = st.sampled_from(
    [("%", "%", 1), ("×", "x", 1), (" 倍", "x", 1), (" ms", "s", 1e-3), ("秒", "s", 1), (" gb", "B", 1e9),
     ("k tokens/s", "tokens/s", 1e3), (" 万美元", "USD", 1e4), ("pp", "pp", 1), (" 个百分点", "pp", 1)]
)  # fmt: skip


@given(numbers, units, st.sampled_from(["{}", "{:,}"]), st.sampled_from(["it is {}.", "约为{}，", "({})"]))
def test_a_written_quantity_reads_back(number, unit, style, frame):
    (found,) = read_quantities(frame.format(style.format(number) + unit[0]))
    assert (found.low, found.high) == pytest.approx((float(number) * unit[2],) * 2)
    assert found.unit == unit[1]


@given(numbers, numbers, units, st.sampled_from(["{}→{}", "from {} to {}", "从 {} 降至 {}", "{} -> {}"]))
def test_a_change_keeps_both_ends(before, after, unit, frame):
    (found,) = read_quantities(frame.format(f"{before}{unit[0]}", f"{after}{unit[0]}"))
    assert (found.origin.high, found.high) == pytest.approx((float(before) * unit[2], float(after) * unit[2]))


@given(st.integers(1, 500), st.integers(1, 499), units, st.sampled_from(["-", "–", "~", " 至 "]))
def test_a_range_takes_its_unit_from_its_end(low, width, unit, dash):
    (found,) = read_quantities(f"{low}{dash}{low + width}{unit[0]}")
    assert (found.low, found.high) == pytest.approx((low * unit[2], (low + width) * unit[2]))


def test_no_pattern_of_the_quantity_reader_repeats_without_bound():
    """That is what keeps it linear. The benchmark times it."""
    from predigest.claims import quantities

    patterns = [value.pattern for value in vars(quantities).values() if isinstance(value, re.Pattern)]
    assert len(patterns) > 10
    for pattern in patterns:
        assert not re.search(r"[*+]|,\}", re.sub(r"\\.|\[[^\]]*\]", "", pattern)), pattern


zones = st.sampled_from(
    ["Europe/Berlin", "America/Santiago", "America/New_York", "Australia/Lord_Howe", "Africa/Cairo"]
)


@settings(max_examples=25)
@given(zones, st.sampled_from(["00:00", "00:30", "01:30", "02:15", "02:30", "03:00", "22:20", "23:30", "24:00"]))
def test_windows_tile_across_clock_changes(zone, cutoff):
    workspace = Workspace(Path("nowhere"), Config(timezone=zone, cutoff=cutoff))
    days = [date(2026, 1, 1) + timedelta(n) for n in range(365)]
    db = Models(duckdb.connect(), workspace.topics["everything"], days).db
    edges = db.execute(
        "select day, epoch(cutoff_at(day)), day_of(cutoff_at(day) - interval 1 second), day_of(cutoff_at(day)),"
        " epoch(cutoff_at(day)) - epoch(cutoff_at(day - 1)) from calendar"
    ).fetchall()
    assert len(edges) == 365
    for day, closes, day_before, day_after, length in edges:
        moment = datetime.fromtimestamp(closes, UTC)
        assert workspace.closes_at(day) == moment
        assert (day_before, day_after) == (day, day + timedelta(1))
        assert (workspace.day_of(moment - timedelta(seconds=1)), workspace.day_of(moment)) == (day_before, day_after)
        assert 23 * 3600 <= length <= 25 * 3600


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(1, 4), st.sets(st.integers(0, 6)), st.booleans()), min_size=3, max_size=12))
def test_the_two_sets_partition_each_days_papers(tmp_path_factory, notes):
    space = Space.new(tmp_path_factory.mktemp("sets"))
    space.configure(topic='keywords = ["KV cache"]')
    cited = {day: set() for day in range(1, 5)}
    for n, (day, numbers, is_on_topic) in enumerate(notes):
        papers = {pid(number) if number else FILED for number in numbers}
        about = "the KV cache" if is_on_topic else "birdsong"
        space.note("".join(f"- arXiv:{one} is about {about}.\n" for one in sorted(papers)), name=f"2026-03-0{day}-n{n}")
        cited[day] |= papers if is_on_topic else set()
    space.backfill("2026-03-01", "2026-03-04")
    known = {FILED}
    for day, papers in cited.items():
        brief = space.brief(f"2026-03-0{day}")
        assert (ids(brief["net_new"]), ids(brief["carried_over"])) == (sorted(papers - known), sorted(papers & known))
        known |= papers

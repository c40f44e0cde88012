"""Items, titles, ratings, ids and dates, in the layouts that producers use."""

from datetime import date, time

import pytest

from predigest.errors import UnreadableError
from predigest.reading.arxiv import find_ids, ids_in
from predigest.reading.dates import stamp_in_path, stamp_in_text
from predigest.reading.links import canonical
from predigest.reading.note import read_note
from predigest.reading.text import narrow
from predigest.reading.titles import clean_title, name_in

A, B = "2603.90001", "2603.90002"

LAYOUTS = {
    "headings": f"# Digest\n\n## 1. Tern ★★★★\n\n- arXiv: {A}\n- It learns.\n\n## 2. 🔥 Pleat ★★★\n\n- arXiv: {B}\n",
    "bold lines": f"**Tern** ⭐⭐⭐⭐\n链接：https://arxiv.org/abs/{A}\n\n**Pleat** ⭐⭐⭐\n链接：https://arxiv.org/abs/{B}\n",
    "bold with a tail": f"## Tools\n\n**Tern** +62 a day\n- Link: {A}\n- Rating: 8/10\n\n"
    f"**Pleat** +9 a day\n- Link: {B}\n- Rating: 6/10\n",
    "plain titles": f"## Papers\n\nTern\n- arXiv: {A}\n- Score: 8\n\nPleat\n- arXiv: {B}\n- Score: 6\n",
    "numbered": f"1. [Tern](https://arxiv.org/abs/{A}) ★★★★☆ learns.\n2. [Pleat](https://arxiv.org/abs/{B}) ★★★☆☆\n",
    "nested": f"- Papers\n  - **Tern**\n    - arXiv: {A}\n    - score: 8\n"
    f"  - **Pleat**\n    - arXiv: {B}\n    - score: 6\n",
    "table": f"| Paper | id | Rating |\n|---|---|---|\n| Tern | {A} | 8/10 |\n| Pleat | {B} | 6/10 |\n",
    "parts": f"## Two works\n\n(a) **Tern** (arXiv:{A}) ★★★★ learns.\n\n(b) **Pleat** (arXiv:{B}) ★★★ merges.\n",
    "details": f"<details><summary>Tern ★★★★</summary>\n\narXiv:{A}\n\n</details>\n"
    f"<details><summary>Pleat ★★★</summary>\n\narXiv:{B}\n\n</details>\n",
    "html table": "<table><tr><th>Title</th><th>Link</th><th>Rating</th></tr>\n"
    f'<tr><td><b>Tern</b></td><td><a href="https://arxiv.org/abs/{A}">paper</a></td><td>★★★★</td></tr>\n'
    f'<tr><td><b>Pleat</b></td><td><a href="https://arxiv.org/abs/{B}">paper</a></td><td>★★★</td></tr></table>\n',
}


def subjects(text):
    return [(item.title, item.paper, item.stars) for item in read_note(text).items if item.paper]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_items(layout):
    assert subjects(LAYOUTS[layout]) == [("Tern", A, 4), ("Pleat", B, 3)]


@pytest.mark.parametrize("above", ["", "# Tern\n\n"])
def test_a_file_with_front_matter_is_one_item(above):
    text = f"{above}---\ntitle: Tern\narxiv: {A}\nscore: 9\n---\n\n## Method\n\nIt learns.\n\n## Results\n\nIt works.\n"
    assert subjects(text) == [("Tern", A, 4.5)]
    assert len(read_note(text).items) == 1


def test_prose_is_about_the_paper_it_opens_with():
    note = read_note(f"Tern (arXiv:{A}) learns online. Unlike Pleat (arXiv:{B}), it needs no training.\n")
    assert [(m.arxiv_id, m.name, m.is_subject) for m in note.mentions] == [(A, "Tern", True), (B, "Pleat", False)]


def test_a_paper_brought_up_for_comparison_is_not_the_subject():
    assert subjects(f"- Our gateway, unlike Pleat ({B}), drops nothing.\n") == []


def test_mentions_have_their_lines():
    assert [(m.arxiv_id, m.line) for m in read_note(LAYOUTS["headings"]).mentions] == [(A, 5), (B, 10)]


@pytest.mark.parametrize("line", ["28.5k★", "★ 28.5k", "⭐ 1,204", "(312 points, score: 8)", "on 8/10 we met"])
def test_counts_and_dates_are_not_ratings(line):
    assert [item.stars for item in read_note(f"## [tern](https://example.org/tern) {line}\n").items] == [None]


@pytest.mark.parametrize(
    "text",
    [
        A, f"arXiv:{A}v2", f"arXiv {A}", f"https://arxiv.org/abs/{A}", f"arxiv.org/pdf/{A}v1.pdf",
        f"https://arxiv.org/html/{A}v3", f"https://huggingface.co/papers/{A}", f"https://alphaxiv.org/abs/{A}",
        f"https://img.shields.io/badge/arXiv-{A}-red.svg", f"/202603/05/{A}v1-slug", f"https://arxvi.org/abs/{A}",
        f"10.48550/arXiv.{A}", f"见{A}的结果", "２６０３．９０００１",
    ],
)  # fmt: skip
def test_every_spelling_of_an_id(text):
    assert ids_in(narrow(text)) == [A]


def test_older_ids():
    assert ids_in("1412.9001, hep-th/9909001 and math.GT/0309901") == ["1412.9001", "hep-th/9909001", "math/0309901"]


@pytest.mark.parametrize(
    "text",
    ["10.1145/3696410.3714805", "515299.99999999994", "$2603.90001", "v2603.90001", "2613.90001", "2603.9001",
     "2603.00000", "1.2603.90001", "2603.90001 ms", "hep-th/0809001"],
)  # fmt: skip
def test_lookalikes_are_not_ids(text):
    assert ids_in(text) == []


def test_a_named_but_impossible_id_is_kept_as_malformed():
    assert [(found.arxiv_id, found.is_malformed) for found in find_ids("arXiv:2613.90001")] == [("2613.90001", True)]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("3. 🔥 Tern: Draft Heads ★★★★☆", "Tern: Draft Heads"),
        (f"二、Tern（arXiv:{A}）", "Tern"),
        ("【必读】Tern 8/10", "Tern"),
        ("3D Scenes From One View", "3D Scenes From One View"),
    ],
)
def test_titles_are_clean(written, title):
    assert clean_title(written) == title


@pytest.mark.parametrize(("title", "name"), [("Zero-Heap: No Copies", "Zero-Heap"), ("AI Agent 记忆研究", "")])
def test_names(title, name):
    assert name_in(title) == name


@pytest.mark.parametrize(
    ("path", "clock"),
    [
        ("2026-03-05T1050-x.md", time(10, 50)),
        ("20260305-0715-x.md", time(7, 15)),
        ("digest_2026-03-05_08-30.md", time(8, 30)),
        (f"202603/05/{A}v1.md", None),
        ("2026年3月5日 晨报.md", None),
        ("2026/03/05/x.md", None),
        ("March 5, 2026.md", None),
        ("２０２６－０３－０５.md", None),
    ],
)
def test_dates_in_paths(path, clock):
    assert stamp_in_path(path)[:2] == (date(2026, 3, 5), clock)


@pytest.mark.parametrize(
    ("line", "clock", "offset"),
    [
        ("2026-03-05T10:50:00+08:00", time(10, 50), 480),
        ("5 March 2026, 3:10 pm UTC", time(15, 10), 0),
        ("2026年3月5日 下午3:10", time(15, 10), None),
        ("2026-03-05 09:00-18:00", None, None),
    ],
)
def test_times_in_headers(line, clock, offset):
    assert stamp_in_text(line) == (date(2026, 3, 5), clock, offset)


@pytest.mark.parametrize(("path", "cause"), [("2026-02-30.md", "impossible"), ("03-05-2026.md", "ambiguous")])
def test_unusable_dates_name_their_cause(path, cause):
    with pytest.raises(UnreadableError, match=cause):
        stamp_in_path(path)


@pytest.mark.parametrize(
    ("text", "is_empty"),
    [
        ("", True),
        ("# Daily\n\nNo papers today.\n", True),
        ("今日无新论文。", True),
        ("# Daily\n\nKestrel 2 is out.", False),
    ],
)
def test_stubs(text, is_empty):
    assert read_note(text).is_empty is is_empty


def test_one_page_has_one_canonical_address():
    assert canonical("http://www.example.org/post/?utm_source=x&page=2#top") == "example.org/post?page=2"

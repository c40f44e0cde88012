"""Scenarios for the SQL models: notes in, rows out."""

import pytest
from space import DAY, DOCUMENT, FILED, paper, pid

SHANGHAI = 'timezone = "Asia/Shanghai"\ncutoff = "22:20"'


def test_a_note_falls_in_the_window_of_its_time(space):
    space.configure(SHANGHAI)
    space.note("Text.", name="2026-03-05T2219-before")
    space.note("Text.", name="2026-03-05T2220-at-the-cutoff")
    space.note("Text.", name="2026-03-05-no-time")
    space.note("---\ndate: 2026-03-05T15:00:00Z\n---\nText.", name="2026-03-05-converted")
    space.note("---\ndate: 2026-03-05T20:00:00Z\n---\nText.", name="2026-03-05-other-date-here")
    space.note("---\ndate: 2026-03-03\n---\n# Log 2026-03-01\n\nText.", name="front-matter")
    space.note("# Log 2026年3月2日\n\nText.", name="header")
    space.write("inbox/ann/undated.md", "Text.", modified="2026-03-07T15:00:00+00:00")
    assert dict(space.model("dated_notes", "parse_filename(path, true), dayofmonth(day)")) == {
        "2026-03-05T2219-before": 5,
        "2026-03-05T2220-at-the-cutoff": 6,
        "2026-03-05-no-time": 5,
        "2026-03-05-converted": 6,
        "2026-03-05-other-date-here": 5,
        "front-matter": 3,
        "header": 2,
        "undated": 8,
    }


def test_the_baseline_is_taken_at_the_first_note_else_at_the_opening(space):
    space.note("Text.", name="2026-03-05T0900")
    space.note("Text.", name="2026-03-05T1100")
    space.note("Text.", name="2026-03-06T0900")
    space.note("Text.", name="2026-03-06-untimed")
    assert space.model("windows", "local_time(baseline_at)", last="2026-03-07") == [
        ("2026-03-05 09:00",),
        ("2026-03-06 00:00",),
        ("2026-03-07 00:00",),
    ]


def test_each_day_gets_the_version_that_stood_then(space):
    space.model("baselines")
    space.write("doc.md", DOCUMENT.replace("v1, updated 2026-01-10 09:00", "v2, updated 2026-01-12 12:00"))
    rows = space.model("baselines", "dayofmonth(day), label, is_too_new", "2026-01-10", "2026-01-13")
    assert rows == [(10, "v1", True), (11, "v1", False), (12, "v1", False), (13, "v2", False)]


def test_a_header_that_was_not_updated_gives_way_to_the_files_time(space):
    space.model("baselines")
    space.write("doc.md", DOCUMENT + f"- {pid(1)}\n", modified="2026-03-04T12:00:00+00:00")
    assert space.model("baselines", "local_time(version_at)") == [("2026-03-04 12:00",)]
    assert space.model("baseline_papers", "arxiv_id") == [(FILED,), (pid(1),)]


def test_topic_matching(space):
    space.configure(topic='keywords = ["KV cache", "RAG", "推理"]')
    space.note(
        "# Digest\n\n## Papers\n\n"
        f"- **Plural** ({pid(1)}) shrinks kv-caches.\n"
        f"- **Wide** ({pid(2)}) 压缩ＫＶ　Ｃａｃｈｅ。\n"
        f"- **Joined** ({pid(3)}) is a KVCache layer.\n"
        f"- **Sibling** ({pid(4)}) is about birdsong.\n"
        f"- **Inside** ({pid(5)}) is about storage and leverage.\n"
        f"- **Nested** ({pid(6)})\n  - 用于推理加速\n\n"
        f"## RAG papers\n\n- **Enclosed** ({pid(7)}) ranks.\n- **Also** ({pid(8)}) reads.\n"
    )
    assert space.model("topic_mentions", "arxiv_id") == [(pid(n),) for n in (1, 2, 3, 6, 7, 8)]


def test_everything_takes_ids_that_no_reader_sees(space):
    space.note(
        f"# Log\n\n<!-- {pid(1)} -->\n\n![badge](https://example.org/arXiv-{pid(2)}.svg)\n\n```\n{pid(3)}\n```\n"
    )
    assert space.model("day_papers", "arxiv_id") == [(pid(n),) for n in (1, 2, 3)]


def test_net_new_and_carried_over(space):
    space.configure(topic='keywords = ["KV cache"]')
    space.note(paper(1) + paper(2, text="It is about birdsong."), name="2026-03-01")  # never briefed
    space.note(paper(1) + paper(2) + paper(3) + f"## Lantern\n\narXiv:{FILED}v3 and its KV cache.\n")
    space.note(paper(3), name="2026-03-06")
    space.write("paper_cards/7.md", f"---\ndate: {DAY}\narxiv: {pid(4)}\n---\nA KV cache paper.")
    space.write("work-queue.md", f"# Queue\n\nUpdated {DAY} 10:00\n\n- KV cache work {pid(5)}\n")
    assert space.model("day_papers", "arxiv_id, status, reason") == [
        (FILED, "carried_over", "living_doc"),
        (pid(1), "carried_over", "earlier_day"),
        (pid(2), "net_new", None),
        (pid(3), "net_new", None),
        (pid(4), "net_new", None),
    ]


def test_the_queue_is_read_as_of_the_close(space):
    space.note(paper(2), name="2026-03-01")
    entries = f"- [ ] One {pid(1)}\n- [ ] Two {pid(2)}\n- [x] Three {pid(3)}\n- [ ] Lantern {FILED}\n"
    space.write("work-queue.md", f"# Queue\n\nUpdated {DAY} 20:00\n\n{entries}")
    assert space.model("queue_entries", "dayofmonth(day), arxiv_id, is_net_new, is_waiting", "2026-03-04", DAY) == [
        (5, FILED, False, False),
        (5, pid(1), True, True),
        (5, pid(2), False, True),
        (5, pid(3), True, False),
    ]


def test_coverage(space):
    space.configure(topic='keywords = ["*"]\nexpect = ["never", "stub", "bo/weekly"]')
    space.note(paper(1), "bo", "2026-03-02-weekly")
    space.note(paper(1), "gone", "2026-03-02")
    space.note(paper(2), "ann", f"{DAY}-a")
    space.note(paper(3), "ann", f"{DAY}-b")
    space.note(paper(4), "bo", f"{DAY}-daily")
    space.note("No papers today.", "stub")
    space.write("paper_cards/1.md", f"---\ndate: {DAY}\n---\n{paper(5)}")
    assert space.model("coverage", "producer, notes, empty, round(share, 2), absent_days, is_concentrated") == [
        ("ann", 2, 0, 0.67, 0, True),
        ("bo", 1, 0, 0.33, 0, False),
        ("bo/weekly", 0, 0, 0, 3, False),
        ("never", 0, 0, 0, 4, False),  # no earlier than the workspace's first note
        ("stub", 0, 1, 0, 0, False),
    ]


def test_exactly_half_is_no_concentration(space):
    space.note(paper(1), "ann")
    space.note(paper(2), "bo")
    assert space.model("coverage", "is_concentrated") == [(False,), (False,)]


def test_items_merge_by_id_link_and_name(space):
    post = "The release halves start-up time on every host we tried."
    space.note(paper(1, "TELLER: Root Causes") + f"## Kestrel 2\n\nhttps://example.org/k2?utm_source=a\n\n{post}\n")
    space.note(f"## TELLER\n\nIt aligns traces.\n\n## New engine\n\nhttps://www.example.org/k2/\n\n{post}\n", "bo")
    space.note(paper(1, "TELLER 根因分析"), name=f"{DAY}-translated")
    assert space.model("stories", "story_key, producers") == [
        (f"arxiv:{pid(1)}", ["ann", "bo"]),
        ("url:example.org/k2", ["ann", "bo"]),
    ]


def test_two_papers_that_share_a_name_stay_apart(space):
    space.note(paper(1, "LaCache: For Diffusion") + paper(2, "LaCache: For Tenants"))
    space.note("## LaCache\n\nWorth a look, whichever it is.\n", "bo")
    assert space.model("stories", "arxiv_id, producers") == [(pid(1), ["ann"]), (pid(2), ["ann"]), (None, ["bo"])]


def ranking(space):
    return space.model("increments", "title, tier", order="rank")


@pytest.mark.parametrize(
    ("weights", "first"), [("rating = 40", "Starred"), ("figures = 40", "Measured"), ("producers = 40", "Shared")]
)
def test_weights_decide_the_order(space, weights, first):
    space.configure(more=f"[weights]\n{weights}")
    space.note(paper(1, "Starred ★★★★★") + paper(2, "Measured", "It cuts latency by 40%.") + paper(3, "Shared"))
    space.note(paper(3, "Shared"), "bo")
    assert ranking(space)[0] == (first, "main")


def test_six_main_and_three_adjacent(space):
    space.note("".join(map(paper, range(1, 13))))
    assert [tier for _, tier in ranking(space)] == ["main"] * 6 + ["adjacent"] * 3


def test_a_quiet_day_is_not_padded(space):
    space.note(paper(1, "Repeated") + paper(2, "Echoed ★★★★★"), name="2026-03-01")
    space.note(
        paper(1, "Repeated") + paper(3, "Fresh ★★★") + f"## Lantern\n\narXiv:{FILED}\n\nStill the one to beat.\n"
    )
    space.note(paper(2, "Echoed ★★★★★"), "bo")
    assert ranking(space) == [("Fresh", "main"), ("Echoed", "adjacent")]


def test_a_link_that_the_baseline_has_is_no_increment(space):
    space.write("doc.md", f"{DOCUMENT}- [Old post](https://example.org/old/)\n")
    said = "The release halves start-up time on every host we tried."
    space.note("".join(f"## Kestrel {age}\n\nhttps://example.org/{age}\n\n{said}\n\n" for age in ("old", "new")))
    assert ranking(space) == [("Kestrel new", "main")]


def test_a_story_without_a_paper_competes_as_an_equal(space):
    space.note(paper(1, "Tern ★★★") + "## Post ★★★★★\n\nhttps://example.org/p\n\nThe engine serves 9,100 tokens/s.\n")
    assert ranking(space) == [("Post", "main"), ("Tern", "main")]


def test_parts_of_one_entry_share_an_increment(space):
    parts = "".join(
        f"({x}) **Work{n}X** (arXiv:{pid(n)}) drops stale cache entries.\n\n" for n, x in enumerate("ab", 1)
    )
    space.note(f"## Two ways to forget\n\n{parts}{paper(3, 'Other ★★★')}")
    assert space.model("increments", "arxiv_id, rank") == [(pid(1), 1), (pid(2), 1), (pid(3), 2)]

"""Claims, the five kinds of flag, and agreement."""

from pathlib import Path

import pytest
from conflict_cases import CONFLICTS, DECOYS
from space import DOCUMENT, FILED, paper, pid

from predigest.claims.item import read_item
from predigest.reading.note import read_note


def read(text):
    (item,) = read_note(paper(1, text=text)).items
    return read_item(item)


@pytest.mark.parametrize(
    ("text", "metric", "low", "high", "unit", "qualifier"),
    [
        ("Throughput is 16,200 tokens/s.", "throughput", 16200, 16200, "tokens/s", ""),
        ("吞吐约 16.2K tok/s。", "throughput", 16200, 16200, "tokens/s", "about"),
        ("成本 840 万美元。", "cost", 8.4e6, 8.4e6, "USD", ""),
        ("Up to 4.2x speedup.", "speed", 4.2, 4.2, "x", "up_to"),
        ("平均加速 4.2 倍。", "speed", 4.2, 4.2, "x", "average"),
        ("The hit rate is 60-90%.", "hit_rate", 60, 90, "%", ""),
        ("Accuracy +5.4pp.", "accuracy", 5.4, 5.4, "pp", ""),
        ("延迟从 2 秒降至 350 毫秒。", "time", 0.35, 0.35, "s", ""),
        ("内存只有三分之一。", "memory", 100 / 3, 100 / 3, "%", ""),
        ("In our long test of the new engine the measured latency was\n350 ms overall.", "time", 0.35, 0.35, "s", ""),
        ("| Engine | Latency (ms) |\n|---|---|\n| Kestrel | 350 |", "time", 0.35, 0.35, "s", ""),
    ],
)
def test_figures_are_read_as_written(text, metric, low, high, unit, qualifier):
    (claim,), _ = read(text)
    assert (claim.metric, claim.unit, claim.qualifier) == (metric, unit, qualifier)
    assert (claim.value_low, claim.value_high) == pytest.approx((low, high))


def test_a_claim_keeps_its_set_up_and_line():
    (claim,), _ = read("First this.\n\nOn H100 with Opal-8B, decoding is 2× faster on LoCoMo.")
    assert (claim.setup, claim.line) == (["decode", "h100", "locomo", "opal8b"], 7)


@pytest.mark.parametrize(
    "text", ["Opal3.5-27B on 8x H100.", "Version 2.1 of 2026-03-01.", "312 points, 88 comments.", "Score: 8/10."]
)
def test_names_versions_dates_and_votes_are_not_claims(text):
    assert read(text)[0] == []


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("I could not verify this number.", "unverified"),
        ("这个数字待核实。", "unverified"),
        ("Results come from an internal benchmark.", "internal"),
        ("原文未说明硬件配置。", "setup"),
        ("The code has not been released.", "no_code"),
        ("The paper studies the risk of unverified tools.", None),
        ("本文研究高风险场景下未验证的输入。", None),
        ("It requires no code changes.", None),
    ],
)
def test_a_doubt_is_told_from_a_note_about_risk(text, doubt):
    assert [caveat.doubt for caveat in read(text)[1]] == [doubt] * bool(doubt)


def test_precision_and_recall_on_the_labelled_pairs_are_as_documented(space):
    for side, producer in enumerate(("ann", "bo")):
        space.note("".join(paper(n, text=pair[side]) for n, pair in enumerate(CONFLICTS + DECOYS, 1)), producer)
    flagged = {int(key[-4:]) for (key,) in space.model("conflict_flags", "story_key")}
    caught = len([n for n in flagged if n <= len(CONFLICTS)])
    print("missed", [pair for n, pair in enumerate(CONFLICTS, 1) if n not in flagged])
    assert [pair for n, pair in enumerate(DECOYS, len(CONFLICTS) + 1) if n in flagged] == []
    documented = (Path(__file__).parents[1] / "docs/accuracy.md").read_text("utf-8")
    assert f"{caught} of {len(CONFLICTS)} conflicts" in documented
    assert f"0 of {len(DECOYS)} decoys" in documented


def test_conflicts_reach_earlier_days_and_the_living_document(space):
    space.write("doc.md", DOCUMENT.replace("by attention score.", "and cuts memory by 41%."))
    space.note(paper(1, text="It cuts latency by 42%."), name="2026-03-01")
    space.note(paper(1, text="延迟降低 62%。") + f"## Lantern\n\narXiv:{FILED}\n\nIt cuts memory by 14%.\n", "bo")
    assert sorted(flag["message"] for flag in space.briefed()["flags"]) == [
        "The sources give 14% (bo); 41% (living document). Check the original before quoting either.",
        "The sources give 42% (ann 03-01); 62% (bo). Check the original before quoting either.",
    ]


def test_arithmetic(space):
    cases = [
        ("Memory falls 272.1K→99.6K tokens (3.5×).", ("ratio", "2.7")),
        ("延迟从 200 ms 降至 150 ms，降低 50%。", ("ratio", "25.0")),
        ("Accuracy rises from 61.0% to 67.2% (+9.2pp).", ("ratio", "6.2")),
        ("The hit rate is 90-60%.", ("range", None)),
        ("Accuracy is 140%.", ("share", None)),
        ("Throughput goes 217→918 q/h (4.2×).", None),
        ("Latency falls from 200 ms to 150 ms, a 25% reduction.", None),
        ("Latency falls from 200 ms to 150 ms, and memory by 50%.", None),
        ("Throughput improves by 140%.", None),
    ]
    space.note("".join(paper(n, text=text) for n, (text, _) in enumerate(cases, 1)))
    found = space.model("arithmetic_flags", "story_key, cause, detail ->> 'right_value'")
    assert found == [(f"arxiv:{pid(n)}", *fault) for n, (_, fault) in enumerate(cases, 1) if fault]


def test_one_fault_in_three_notes_is_one_flag(space):
    for producer in ("ann", "bo", "cy"):
        space.note(paper(1, text="Memory falls from 48 GB to 16 GB (4×)."), producer)
    (flag,) = space.briefed()["flags"]
    assert (flag["kind"], len(flag["evidence"])) == ("arithmetic", 3)
    assert "is 3×, not 4×" in space.text()


def test_identity(space):
    space.note(paper(1, "Counting Birds From Field Recordings") + paper(2, "Tern") + "## Odd\n\narXiv:2613.90001\n")
    space.note(paper(1, "Late Eviction of Stale Cache Entries") + paper(3, "Tern") + "## Soon\n\n2605.90001\n", "bo")
    assert space.model("identity_flags", "cause") == [("future",), ("malformed",), ("two_ids",), ("two_titles",)]


def test_unsourced(space):
    figure = "Client retries made up 62% of all requests during the incident on Friday."
    space.note(f"## Retry storm\n\n{figure}\n\n## Cold starts\n\nhttps://example.org/c\n\n{figure}\n")
    assert space.model("flags", "kind, subject") == [("unsourced", "Retry storm")]


def test_agreement(space):
    rate = "With Opal-8B on H100, Kestrel reaches {} tokens/s."
    space.write("doc.md", f"{DOCUMENT}- {rate.format('16,215')}\n")
    relayed, wrong = paper(1, text="It cuts latency by 42%."), paper(2, text="Memory falls 48 GB→16 GB (4×).")
    space.note(f"{relayed}{wrong}## Shoot-out\n\nhttps://example.org/s\n\n{rate.format('16,200')}\n")
    space.note(relayed + wrong, "bo")
    found = space.model("agreements", "kind, value, witness.value as other")
    assert ("living_doc", "16,200 tokens/s", "16,215 tokens/s") in found
    assert ("relayed", "42%", "42%") in found
    assert "4×" not in [value for _, value, _ in found]

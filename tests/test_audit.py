"""`audit`, on a brief alone and against a workspace."""

import json
import re

import pytest
from space import DAY, FILED, Space, paper, pid

from predigest.audit.alone import audit_alone
from predigest.audit.outline import read_brief

FAULTY = f"""# t brief {DAY}

Window: 2026-03-04 22:00 → {DAY} 10:00

## Status

3 net-new papers

## Increments

### Increment 1: Tern (arXiv:{pid(1)})

- Source: inbox/ann/{DAY}T1500-late.md
- Memory falls 272.1K→99.6K tokens (3.5×), and throughput goes 217→918 q/h (4.2×).
- It builds on {pid(9)}.

## Citable arXiv ids

### Net-new

- {pid(1)} Tern
- {FILED} Lantern

### Carried over

- {FILED} Lantern
"""
CHINESE = {"Window:": "窗口：", "Status": "状态", "3 net-new papers": "3 件净增", "Increments": "一、增量"}
CHINESE |= {
    "Increment 1": "增量 1",
    "Citable arXiv ids": "三、可引用 arXiv 号",
    "Net-new": "净增",
    "Carried over": "沿用",
}


def findings(space, text, expect=1):
    return json.loads(space.cli("audit", "-", "--json", stdin=text, expect=expect).out)["findings"]


@pytest.mark.parametrize("is_chinese", [False, True])
@pytest.mark.parametrize("is_flattened", [False, True])
def test_alone(tmp_path, is_chinese, is_flattened):
    text = re.sub("|".join(CHINESE), lambda found: CHINESE[found[0]], FAULTY) if is_chinese else FAULTY
    found = findings(Space(tmp_path), re.sub("(?m)^(#+|-) ", "", text) if is_flattened else text)
    assert [(one["kind"], one["line"]) for one in found] == [
        *(("window", 3), ("count", 7), ("arithmetic", 14), ("unlisted", 15), ("both_lists", 26))
    ]
    assert "is 2.7×, not 3.5×" in found[2]["message"]
    assert not list(tmp_path.iterdir())


def test_against_the_notes(space):
    space.note(paper(1, text="Memory falls 272.1K→99.6K tokens (3.5×).") + paper(2), name=f"{DAY}T1500-late")
    found = findings(space, FAULTY.replace("- Source:", "- Sources: inbox/ann/gone.md,"))
    messages = {kind: " ".join(one["message"] for one in found if one["kind"] == kind) for kind in kinds(found)}
    assert "inbox/ann/gone.md" in messages["missing_note"]
    assert ("918" in messages["ungrounded"], "99.6" in messages["ungrounded"]) == (True, False)
    assert f"{FILED} is not net-new: doc.md:7" in messages["not_new"]
    assert pid(2) in messages["missed"]
    assert not (space.root / ".predigest").exists()


def kinds(found):
    return {one["kind"] for one in found}


def test_our_own_briefs_audit_clean(demo):
    for path in demo.root.glob("briefs/*/*.md"):
        assert audit_alone(read_brief(path.read_text("utf-8"))) == []
    for topic in ("serving", "memory"):
        text = demo.text("2026-03-08", topic=topic)
        assert findings(demo, text, expect=0) == []
    assert kinds(findings(demo, text.replace("12%", "21%").replace("2 件净增", "4 件净增"))) == {"ungrounded", "count"}

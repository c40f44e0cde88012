"""Each kind of bad input: a message that names the file and the cause, and a run that goes on."""

import codecs
import json

import pytest
from space import DAY, DOCUMENT, ids, paper, pid

from predigest.steps import extraction

CLEAN = f"""---
date: {DAY} 09:00
---
# 晨报

## 1. Tern: 边服务边学习 ★★★★

- arXiv: {pid(1)}
- 结果: 延迟降低 42.5%, 吞吐不变。
"""
WIDE = str.maketrans("0123456789%,", "０１２３４５６７８９％，")
SAVED_AS = {
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "gb18030": CLEAN.encode("gb18030"),
    "a stray nul": CLEAN.replace("晨报\n", "晨报\0\n").encode(),
    "colour codes": CLEAN.replace("Tern", "\x1b[1;31mTern\x1b[0m").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "full width": CLEAN.translate(WIDE).replace("arXiv: ", "arXiv：").replace("结果: ", "结果：").encode(),
    "another date": CLEAN.replace(DAY, "2026年3月5日").encode(),
    "title first": ("# 晨报\n" + CLEAN.replace("# 晨报\n", "")).encode(),
}


def test_notes_as_people_save_them_read_like_the_clean_one(space):
    space.note(CLEAN, name="clean")
    space.write("inbox/ann/晨报 最终版.MD", CLEAN)
    space.write("inbox/ann/note.markdown", CLEAN)
    space.write("inbox/ann/note.txt", CLEAN)
    for name, data in SAVED_AS.items():
        space.note(data, name=name)
    assert "warning" not in space.run().err
    assert space.sql(
        "select strftime(noted_at, '%Y-%m-%d %H:%M'), items.arxiv_id, title, stars,"
        " claims.line, metric, value_high, count(*)"
        " from notes join items using (path) join claims using (path, item_no) group by all"
    ) == [(f"{DAY} 09:00", pid(1), "Tern: 边服务边学习", 4, 9, "time", 42.5, len(SAVED_AS) + 4)]


def test_damaged_notes_are_read_as_far_as_they_make_sense(space):
    space.note(f"---\ntitle: [broken\narxiv: {pid(1)}\n---\nText.", name=f"{DAY}-yaml")
    space.note(f"---\ntitle: Open\n\n{paper(2)}", name=f"{DAY}-unclosed")
    space.note(f"{paper(3)}See [the code](https://exam", name=f"{DAY}-cut")
    space.note(f"<think>\nLet me see.\n</think>\n{paper(4)}", name=f"{DAY}-leak")
    warnings = space.run().err
    for name, cause in {
        "yaml": "the front matter is not valid YAML",
        "unclosed": "the front matter is never closed",
        "cut": "the last line seems cut off",
        "leak": "leaked model reasoning",
    }.items():
        assert f"{DAY}-{name}.md: {cause}" in warnings
    assert ids(space.brief()["net_new"]) == [pid(n) for n in (1, 2, 3, 4)]


def test_unreadable_notes_are_set_aside_and_the_run_goes_on(space):
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
    files = {
        f"{DAY}-binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary|undecodable"),
        f"{DAY}-garbage": (b"text \x81\xff\x81\xff\x8d\xff", "undecodable"),
        "2026-02-30": (paper(2), "impossible date"),
        "dated-inside": (f"---\ndate: 2026-13-01\n---\n{paper(2)}", "impossible date"),
        f"{DAY}-large": ("word " * 1_100_000, "larger than 5 MB"),
        f"{DAY}-quotes": (">" * 50_000 + " deep", "over 100 deep"),
        f"{DAY}-lists": ("".join("  " * n + "- x\n" for n in range(150)), "over 100 deep"),
        f"{DAY}-html": ("<div>" * 5000, "over 100 deep"),
        f"{DAY}-yaml": ("---\na: " + "[" * 5000 + "\n---\n", "over 100 deep"),
        f"{DAY}-bomb": (f"---\n{bomb}---\nText.", "aliases"),
    }
    space.note(paper(1))
    for name, (content, _) in files.items():
        space.note(content, name=name)
    warnings, reasons = space.run().err, dict(space.sql("select path, reason from quarantine"))
    assert sorted(reasons) == sorted(f"inbox/ann/{name}.md" for name in files)
    assert len(files) == len(json.loads(space.cli("status", "--json").out)["quarantine"])
    for name, (_, causes) in files.items():
        path = f"inbox/ann/{name}.md"
        assert any(cause in reasons[path] for cause in causes.split("|"))
        assert f"{path}: set aside: {reasons[path]}" in warnings
    assert ids(space.brief()["net_new"]) == [pid(1)]
    assert "set aside: larger than 5 MB" in space.text()


def test_a_repaired_note_leaves_quarantine(space):
    space.note(b"\0\1\2" * 50)
    space.run()
    space.note(paper(1))
    assert ids(space.briefed()["net_new"]) == [pid(1)]
    assert space.sql("from quarantine") == []


def test_a_row_that_fails_its_schema_goes_to_quarantine(space, monkeypatch):
    monkeypatch.setattr(extraction, "urls_in", lambda _: ["ftp://example.org/file"])
    space.note(paper(1, text="See https://example.org/a for more."))
    assert "a row was set aside: links.url" in space.run().err
    assert space.sql("select path, line from quarantine") == [(f"inbox/ann/{DAY}.md", 5)]
    assert ids(space.brief()["net_new"]) == [pid(1)]


def test_links_out_of_a_producers_folder_are_skipped(space, tmp_path):
    (tmp_path / "mounted").mkdir()
    (tmp_path / f"mounted/{DAY}.md").write_text(paper(1))
    (tmp_path / "private.md").write_text(paper(2))
    space.note(paper(3))
    (space.root / "inbox/bo").symlink_to(tmp_path / "mounted")
    (space.root / f"inbox/ann/{DAY}-link.md").symlink_to(tmp_path / "private.md")
    (space.root / "inbox/ann/loop").symlink_to(space.root / "inbox/ann")
    assert "a link that leads out" in space.run().err
    assert ids(space.brief()["net_new"]) == [pid(1), pid(3)]


def test_litter_is_ignored(space):
    for name in (f".{DAY}.md.swp", f"._{DAY}.md", f".obsidian/{DAY}.md", f"~${DAY}.md", f"{DAY}.png", f"{DAY}.md~"):
        space.write(f"inbox/ann/{name}", paper(1))
    assert space.briefed()["sources"] == []


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "missing"), (b"\0\1\2" * 99, "binary"), (50 * 2**20 + 1, "larger than 50 MB")]
)
def test_an_unusable_living_document_fails_its_topic_alone(space, content, cause):
    space.configure(more='[topics.other]\nliving_doc = "other.md"\nkeywords = ["*"]')
    space.write("other.md", DOCUMENT)
    (space.root / "doc.md").unlink()
    if content:
        space.write("doc.md", content if isinstance(content, bytes) else b"x" * content)
    space.note(paper(1))
    assert f"topic t: the living document doc.md is unusable: {cause}" in space.run(expect=1).err
    assert space.sql("select distinct topic from briefs") == [("other",)]
    assert space.sql("select path from quarantine") == [("doc.md",)]


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ('timezon = "UTC"', "unknown key 'timezon'; did you mean 'timezone'?"),
        ("[topics.x]\nkeyword = []", "unknown key 'topics.x.keyword'; did you mean 'keywords'?"),
        ('timezone = "Asia/Shangai"', "did you mean 'Asia/Shanghai'?"),
        ('cutoff = "25:00"', "is not a time of day"),
        ("language = “zh”", "where TOML needs its ASCII form"),
        ('schedule = "daily"', "is not a cron expression"),
        ('[topics."../x"]', "usable for a folder"),
        ('[channels.c]\nkind = "wecom"\nurl_env = "https://example.org/?key=k"', "not the secret itself"),
    ],
)
def test_wrong_configuration_exits_2(space, top, message):
    space.configure(top)
    error = space.run(expect=2).err
    assert "predigest.toml" in error
    assert message in error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_configuration_as_people_save_it(space, encoding):
    text = 'timezone = "UTC"\r\ncutoff = "２２：２０"\r\n[topics.t]\r\nkeywords = ["缓存"]\r\n'
    space.write("predigest.toml", text.encode(encoding))
    space.note(paper(1, text="压缩缓存。") + paper(2))
    assert space.model("day_headers", "closes_at, papers") == [(f"{DAY} 22:20", 1)]

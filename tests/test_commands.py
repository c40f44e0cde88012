"""`init`, `sql`, `show`, `status`, `why`, and exit codes."""

import csv
import io
import json
import shutil
import tomllib

import pytest
from space import DAY, DOCUMENT, FILED, Space, ids, paper, pid


def test_init_writes_a_configuration_that_works(tmp_path):
    space = Space(tmp_path)
    space.write("organized/knowledge/推理 serving.md", DOCUMENT)
    space.note(paper(1) + paper(2, text="It is about birdsong.") + paper(3, text="四比特量化。"))
    space.cli("init")
    topic = tomllib.loads((tmp_path / "predigest.toml").read_text("utf-8"))["topics"]["推理 serving"]
    assert (topic["expect"], "KV cache" in topic["keywords"]) == (["ann"], True)
    space.run()
    assert ids(space.brief(topic="推理 serving")["net_new"]) == [pid(1), pid(3)]
    assert "--force" in space.cli("init", expect=2).err


def test_the_demo_leaves_other_folders_alone(space):
    assert "not a demo workspace" in space.cli("demo", "--direct", expect=2).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--day", "yesterday"], "is not a day"),
        (["run", "--topic", "nope"], "no topic 'nope'"),
        (["backfill", "--from", DAY, "--to", "2026-03-01"], "is after the last"),
        (["why", "tern"], "is not an arXiv id"),
        (["notify"], "no channel is configured"),
    ],
)
def test_wrong_usage_exits_2(space, arguments, message):
    assert message in space.cli(*arguments, expect=2).err


def test_a_run_refuses_a_folder_that_is_no_workspace(tmp_path):
    assert "has no inbox/" in Space(tmp_path).run(expect=2).err
    assert not list(tmp_path.iterdir())


def test_sql_takes_a_query_a_file_or_stdin(demo, tmp_path):
    query = "select count(*) as n from briefs"
    (tmp_path / "q.sql").write_text(query)
    assert json.loads(demo.cli("sql", query, "--format", "json").out) == [{"n": 14}]
    assert demo.cli("sql", tmp_path / "q.sql", "--format", "csv").out == "n\n14\n"
    assert demo.cli("sql", "--format", "markdown", stdin=query).out == "| n |\n| --- |\n| 14 |\n"
    assert demo.cli("sql", "-f", tmp_path / "q.sql").out.split()[-1] == "14"


@pytest.mark.parametrize(
    "statement",
    [
        "delete from store.briefs",
        "create table x (a int)",
        "copy (select 1) to '{}/out.csv'",
        "attach '{}/out.duckdb'",
        "explain analyze copy (select 1) to '{}/out.csv'",
        "set enable_external_access = true",
    ],
)
def test_sql_cannot_write(demo, tmp_path, statement):
    demo.cli("sql", statement.format(tmp_path), expect=1)
    assert not list(tmp_path.iterdir())


def test_sql_output_keeps_text_inert(demo):
    query = "select '=1+1' a, '＠x' b, '-2' c, -2 d, chr(27) || '[31m[bold]x' e"
    assert list(csv.reader(io.StringIO(demo.cli("sql", query, "--format", "csv").out)))[1][:4] == [
        *("'=1+1", "'＠x", "'-2", "-2")
    ]
    table = demo.cli("sql", query).out
    assert ("\x1b" in table, "[bold]x" in table) == (False, True)


def test_every_view_and_column_has_a_comment(demo):
    views = dict(demo.sql("select view_name, comment from duckdb_views() where not internal"))
    promised = "notes items mentions claims quarantine runs briefs brief_papers brief_increments brief_flags"
    assert {*promised.split(), "producer_coverage", "pending_papers"} <= views.keys()
    assert all(views.values())
    assert demo.sql("from duckdb_columns() where not internal and schema_name = 'main' and comment is null") == []


def test_history_kept_up_part_by_part_equals_one_made_at_once(demo, tmp_path):
    space = Space(shutil.copytree(demo.root, tmp_path / "copy"))
    space.note(paper(1), "late", "2026-03-03")
    space.cli("forget", "inbox/nightly/2026-03-03.md")
    space.run("2026-03-09")
    views = [name for (name,) in space.sql("select view_name from duckdb_views() where not internal") if name != "runs"]
    updated = [space.sql(f"from {name} order by all") for name in views]
    (space.root / "briefs/history.duckdb").unlink()
    space.run("2026-03-09")
    assert [space.sql(f"from {name} order by all") for name in views] == updated


def test_show_prints_the_latest_brief(demo):
    assert demo.cli("show", "--topic", "memory").out == demo.text("2026-03-08", topic="memory")
    assert json.loads(demo.cli("show", "--day", "2026-03-02", "--format", "json").out)["day"] == "2026-03-02"
    assert "no brief for 2020-01-01" in demo.cli("show", "--day", "2020-01-01", expect=1).err


def test_status(space):
    assert "No run yet" in space.cli("status").out
    space.configure(topic='expect = ["bo"]')
    space.note(paper(1), name="2026-03-01")
    space.run("2026-03-01")
    space.run()
    status = json.loads(space.cli("status", "--json").out)
    assert status["last_run"]["outcome"] == "succeeded"
    assert status["gaps"][0] == {"topic": "t", "first_day": "2026-03-02", "last_day": "2026-03-04", "days": 3}
    assert "t: bo, 5 days up to 2026-03-05" in space.cli("status").out


def test_why(demo):
    timeline = json.loads(demo.cli("why", "https://arxiv.org/abs/2603.90163v2", "--json").out)
    assert [one["producer"] for one in timeline["mentions"]] == ["nightly", "scout", "radar"]
    assert [one["reason"] for one in timeline["briefs"]] == [None, "earlier_day"]
    assert "Filed in organized/knowledge/serving.md:18" in demo.cli("why", "2602.90310").out
    assert json.loads(demo.cli("why", FILED, "--json").out)["known"] is False

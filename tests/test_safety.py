"""The gate, crashes, a full disk, and runs beside readers and each other."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

import duckdb
import pytest
from space import DAY, Space, ids, paper, pid, wait_for

from predigest import files
from predigest.steps import spare
from predigest.warehouse import database, models

NEXT = "2026-03-06"
READER = """
import sys, duckdb
db = duckdb.connect(sys.argv[1], read_only=True)
input("open\\n")
print(db.execute("select count(*) from notes").fetchall()[0][0])
"""


@pytest.fixture
def briefed(space):
    """One good brief, and a note that the next run has to take in."""
    space.note(paper(1))
    space.run()
    space.note(paper(2), "bo")
    return space


@pytest.mark.parametrize(
    ("model", "broken", "expectation"),
    [
        (
            "paper_list",
            "with m as ({}) from m union all"
            " select * replace ('carried_over' as status, 'earlier_day' as reason) from m",
            "the two sets do not overlap",
        ),
        ("paper_list", "select * from ({}) limit 1", "the count of papers agrees with the lists"),
        ("day_sources", "select * replace (source_id + 99 as source_id) from ({})", "every source was landed"),
        ("coverage", "select * replace (notes + 1 as notes) from ({})", "the count of notes agrees with coverage"),
    ],
)
def test_a_broken_invariant_blocks_publication(briefed, monkeypatch, model, broken, expectation):
    before = briefed.archive(), (briefed.root / "briefs/history.duckdb").read_bytes()
    with monkeypatch.context() as patch:
        patch.setitem(models.model_sql(), model, broken.format(models.model_sql()[model]))
        assert "publication is blocked: expected that" in (error := briefed.run(expect=1).err)
    assert expectation in error
    assert (briefed.archive(), (briefed.root / "briefs/history.duckdb").read_bytes()) == before
    assert "failed" in briefed.cli("status").out
    assert ids(briefed.briefed()["net_new"]) == [pid(1), pid(2)]
    assert briefed.sql("select outcome from runs order by run_id") == [("succeeded",), ("failed",), ("succeeded",)]


def test_an_odd_volume_only_warns_and_is_recorded_for_its_day(space):
    for n in range(1, 20):
        space.note(paper(n), name=f"2026-03-0{min(n, 5)}-n{n}")
    assert f"volume of notes is near the usual, which is not so on {DAY}" in space.backfill("2026-03-01", DAY).err
    assert space.sql("select day::varchar, severity from validations where not is_met") == [(DAY, "warn")]
    assert space.sql("select count(distinct day) from validations") == [(5,)]


def test_a_disk_that_fills_while_archiving_tears_nothing(briefed, monkeypatch):
    before, synced = briefed.archive(), []

    def fsync(descriptor):
        synced.append(descriptor)
        if len(synced) > 4:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(files.os, "fsync", fsync)
        assert "No space left" in briefed.run(expect=1).err
    assert briefed.archive() == before
    assert not list(briefed.root.rglob("*.partial"))
    assert len(briefed.briefed()["net_new"]) == 2
    assert briefed.sql("select count(*) from brief_papers") == [(2,)]


@pytest.mark.parametrize("limit", [2000, 600_000])
def test_writes_that_the_system_refuses_lose_nothing(briefed, limit):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    process = briefed.spawn("run", "--day", DAY, "--direct", preexec_fn=limit_file_size)
    error = process.communicate()[1]
    assert (process.returncode, "Traceback" in error) == (1, False), error
    assert briefed.sql("select count(*) from brief_papers") == [(1,)]
    assert f"Net-new ({len(briefed.brief()['net_new'])})" in briefed.text()
    assert len(briefed.briefed()["net_new"]) == 2
    assert briefed.sql("select count(*) from brief_papers") == [(2,)]


@pytest.mark.parametrize("moment", [".predigest/warehouse.duckdb", "briefs/t/2026-03-02.md", "briefs/.history*"])
def test_a_killed_backfill_resumes_to_the_same_bytes(space, tmp_path, moment):
    for n in range(1, 21):
        space.note(paper(n) + paper(n + 1), name=f"2026-03-{n:02}")
    clean = Space(shutil.copytree(space.root, tmp_path / "clean"))
    clean.backfill("2026-03-01", "2026-03-20")
    process = space.spawn("backfill", "--from", "2026-03-01", "--to", "2026-03-20", "--direct")
    wait_for(lambda: list(space.root.glob(moment)), pause=0.005)
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert space.archive().items() <= clean.archive().items()
    assert "succeeded" not in space.cli("status").out
    space.backfill("2026-03-01", "2026-03-20")
    assert space.archive() == clean.archive()
    assert space.sql("select count(*), max(revision) from briefs") == [(20, 1)]


def test_lost_briefs_and_a_damaged_history_are_made_again(briefed):
    briefed.run()
    before = briefed.archive()
    shutil.rmtree(briefed.root / "briefs")
    briefed.write("briefs/history.duckdb", "not a database")
    assert "the next run makes it again" in briefed.cli("sql", "from notes", expect=1).err
    briefed.run()
    assert briefed.archive() == before
    assert briefed.sql("select count(*) from briefs") == [(2,)]


def test_an_open_reader_neither_blocks_a_run_nor_is_disturbed(briefed):
    with duckdb.connect(briefed.root / "briefs/history.duckdb", read_only=True) as reader:
        process = briefed.spawn("run", "--day", DAY, "--direct")
        while process.poll() is None:
            assert reader.execute("select count(*) from notes").fetchall() == [(1,)]
        assert process.returncode == 0, process.communicate()
    assert briefed.sql("select count(*) from notes") == [(2,)]


def test_a_large_historys_spare_is_used_unless_a_reader_still_has_it(space, monkeypatch):
    monkeypatch.setattr(spare, "LARGE_BYTES", 0)
    history = space.root / "briefs/history.duckdb"

    def publish(number):
        space.note(paper(number), f"p{number}")
        space.run()
        assert space.sql("select count(*) from brief_papers") == [(number,)]
        return history.stat().st_ino

    with ExitStack() as held:
        first = publish(1)
        held.enter_context(history.open("rb"))  # keeps its inode number from being given to a copy
        assert publish(2) != first
        assert publish(3) == first
        reader = subprocess.Popen([sys.executable, "-uc", READER, history], stdin=PIPE, stdout=PIPE, text=True)
        assert reader.stdout.readline() == "open\n"
        assert first not in (publish(4), publish(5))
        assert reader.communicate("\n")[0] == "3\n"


def test_two_runs_at_once_take_turns(briefed):
    with database.locked(briefed.root / ".predigest", print):
        processes = [briefed.spawn("run", "--day", day, "--direct") for day in (DAY, NEXT)]
        for process in processes:
            assert "waiting for it to finish" in process.stderr.readline()
        assert briefed.cli("sql", "select count(*) from notes", "--format", "csv").out.endswith("\n1\n")
    for process in processes:
        process.communicate()
        assert process.returncode == 0
    assert briefed.sql("select day::varchar, revision from briefs order by all") == [(DAY, 1), (DAY, 2), (NEXT, 1)]


@pytest.mark.parametrize("stored", sorted(Path(__file__).with_name("fixtures").glob("format-*.zip")), ids=str)
def test_every_released_format_opens_whole(tmp_path, stored):
    """The inbox is empty, so all that the run knows comes from the stored warehouse."""
    zipfile.ZipFile(stored).extractall(tmp_path)
    space = Space(tmp_path)
    before = space.archive()
    assert space.sql("select count(*) from briefs") == [(2,)]
    shutil.rmtree(tmp_path / "briefs")
    space.note(paper(2) + paper(3), name=NEXT)
    brief = space.briefed(NEXT)
    assert (ids(brief["net_new"]), ids(brief["carried_over"])) == ([pid(3)], [pid(2)])
    assert {path: content for path, content in space.archive().items() if DAY in path.name} == before
    assert space.sql(f"select revision from briefs where day = '{DAY}' order by 1") == [(1,), (2,)]


def test_the_current_format_has_a_fixture():
    formats = len(database.sql_files("migrations"))
    assert (Path(__file__).with_name("fixtures") / f"format-{formats}.zip").exists()


def test_migrations_apply_in_order_and_a_newer_format_is_refused(briefed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(database.sql_files("migrations"), "999", "alter table loads add column remark varchar")
        with database.open_warehouse(briefed.root / ".predigest", print) as db:
            assert db.execute("select count(*) from loads where remark is null").fetchall()[0][0] > 0
    assert "from a newer predigest" in briefed.run(expect=1).err

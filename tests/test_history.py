"""Late, edited, moved and forgotten notes, and baselines that never see the future."""

import os
import shutil
import subprocess

from space import DAY, DOCUMENT, Space, ids, paper, pid

from predigest.steps import extract, render

NEXT = "2026-03-06"


def revisions(space):
    return dict(space.sql("select day::varchar, max(revision) from briefs group by day"))


def test_a_rerun_makes_no_revision(space):
    note = space.note(paper(1))
    space.run()
    note.touch()
    assert "Briefs written: 0, unchanged: 1" in space.run().out
    assert revisions(space) == {DAY: 1}


def test_a_late_note_revises_its_day_and_a_later_days_sets(space):
    space.note(paper(1))
    space.note(paper(2), name=NEXT)
    space.backfill(DAY, "2026-03-07")
    first = space.text()
    space.note(paper(2), "late")
    summary = space.run("2026-03-07").out
    assert f"Revised briefs/t/{DAY}.md (revision 2): net-new +{pid(2)}" in summary
    assert f"Revised briefs/t/{NEXT}.md (revision 2): net-new −{pid(2)}; carried over +{pid(2)}" in summary
    assert revisions(space) == {DAY: 2, NEXT: 2, "2026-03-07": 1}
    assert space.text(f"revisions/{DAY}.r1") == first == space.cli("show", "--day", DAY, "--revision", 1).out
    assert "+### Net-new (2)" in space.cli("show", "--day", DAY, "--diff").out
    assert space.sql(f"select status from brief_papers where day = '{NEXT}'") == [("carried_over",)]


def test_the_newest_version_counts_even_if_size_and_time_are_put_back(space):
    space.write(f"inbox/ann/{DAY}.md", paper(1), modified="2026-03-05T10:00")
    space.run()
    space.write(f"inbox/ann/{DAY}.md", paper(2), modified="2026-03-05T10:00")
    assert ids(space.briefed()["net_new"]) == [pid(2)]
    assert space.sql("select arxiv_id from mentions") == [(pid(2),)]


def test_a_note_still_being_written_is_picked_up_whole_later(space):
    whole = (paper(1) + paper(2, text="它会淘汰过期的缓存。")).encode()
    space.note(whole[:-6])
    assert "middle of a character" in space.run().err
    space.note(whole)
    assert space.briefed()["increments"][1]["points"][0]["text"] == "它会淘汰过期的缓存。"


def test_a_cleared_out_note_stays_in_history(space):
    note = space.note(paper(1))
    space.run()
    note.unlink()
    space.note(paper(1, text="Said again."), name=NEXT)
    assert ids(space.briefed(NEXT)["carried_over"]) == [pid(1)]
    assert revisions(space) == {DAY: 1, NEXT: 1}


def test_a_move_counts_once_and_a_copy_twice(space):
    note = space.note(paper(1))
    space.run()
    note.unlink()
    space.note(paper(1), name=f"archive/{DAY}")
    assert [source["path"] for source in space.briefed()["sources"]] == [f"inbox/ann/archive/{DAY}.md"]
    space.note(paper(1), name=f"{DAY}-copy")
    assert space.briefed()["coverage"][0]["notes"] == 2


def test_forget_retracts_a_note_while_its_file_remains(space):
    note = space.note(paper(1))
    space.note(paper(1), "bo", NEXT)
    space.backfill(DAY, NEXT)
    space.cli("forget", f"inbox/ann/{DAY}.md")
    assert ids(space.briefed(NEXT)["net_new"]) == [pid(1)]
    assert (space.brief()["sources"], note.exists()) == ([], True)
    space.cli("forget", note, "--undo")
    assert ids(space.briefed(NEXT)["carried_over"]) == [pid(1)]
    assert "no such note" in space.cli("forget", "inbox/ann/other.md", expect=2).err


def test_configuration_reaches_past_days_only_through_backfill(space):
    space.note(paper(1))
    space.run()
    space.configure('timezone = "UTC"\nlanguage = "zh"')
    space.note(paper(2), "late")
    space.run(NEXT)
    assert (space.brief()["language"], len(space.brief()["net_new"]), space.brief(NEXT)["language"]) == ("en", 2, "zh")
    space.backfill(DAY, DAY)
    assert space.brief()["language"] == "zh"


def test_a_dry_run_writes_nothing(space):
    space.note(paper(1))
    assert f"Would write briefs/t/{DAY}.md: 1 net-new" in space.backfill(DAY, DAY, "--dry-run").out
    assert sorted(path.name for path in space.root.iterdir()) == ["doc.md", "inbox", "predigest.toml"]


def test_a_backfill_across_processes_gives_the_bytes_of_one_in_a_single_process(space, tmp_path, monkeypatch):
    for day in range(1, 8):
        space.note(paper(day, text="It cuts latency by 40%.") + paper(day + 1), name=f"2026-03-0{day}")
    single = Space(shutil.copytree(space.root, tmp_path / "single"))
    single.backfill("2026-03-01", "2026-03-20")
    monkeypatch.setattr(extract, "_LARGE_BYTES", 0)
    monkeypatch.setattr(render, "_LARGE_DAYS", 0)
    space.backfill("2026-03-01", "2026-03-20")
    assert space.archive() == single.archive()


def test_a_hand_edited_brief_is_kept(space):
    space.note(paper(1))
    space.run()
    made = space.text()
    space.write(f"briefs/t/{DAY}.md", "My own remarks.")
    assert "changed by someone else" in space.run().err
    assert [path.read_text() for path in space.root.glob("briefs/t/revisions/*found*")] == ["My own remarks."]
    assert space.text() == made


def commit(space, text, when):
    space.write("doc.md", text)
    dates = {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
    for arguments in (["init"], ["add", "doc.md"], ["commit", "-m", "Update"]):
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
        subprocess.run(git, cwd=space.root, env=os.environ | dates, check=True, capture_output=True)


def test_a_backfill_sees_the_document_as_git_had_it(space):
    commit(space, DOCUMENT, "2026-03-01T12:00:00Z")
    commit(space, f"{DOCUMENT}- Work1X ({pid(1)})\n", f"{DAY}T21:00:00Z")
    space.note(paper(1), name=f"{DAY}T0900")
    space.note(paper(1, text="Again."), name=f"{NEXT}T0900")
    space.backfill(DAY, NEXT)
    assert ids(space.brief()["net_new"]) == [pid(1)]
    assert [one["reason"] for one in space.brief(NEXT)["carried_over"]] == ["living_doc"]
    assert space.sql("from pending_papers") == []


def test_filing_that_evening_or_a_new_queue_the_next_day_revises_nothing(space):
    commit(space, DOCUMENT, "2026-03-01T12:00:00Z")
    space.note(paper(1), name=f"{DAY}T0900")
    space.write("work-queue.md", f"- [ ] Work1X {pid(1)}\n", modified=f"{DAY}T10:00:00+00:00")
    assert space.briefed()["queue"]["net_new"] == 1
    commit(space, f"{DOCUMENT}- Work1X ({pid(1)})\n", f"{DAY}T21:00:00Z")
    space.write("work-queue.md", "- [ ] Something else\n", modified=f"{NEXT}T10:00:00+00:00")
    space.run(NEXT)
    space.backfill(DAY, NEXT)
    assert revisions(space) == {DAY: 1, NEXT: 1}

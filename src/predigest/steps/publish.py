"""Publishes `briefs/history.duckdb`: a copy of the last one is brought up to date, then renamed into place.

Readers keep the file they opened, so they never block a run and a run never blocks them.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from predigest.files import PARTIAL, sync
from predigest.fingerprints import program_fingerprint
from predigest.steps.run import Run
from predigest.steps.spare import leave_spare, spare_of, take_spare
from predigest.warehouse.database import ROW_GROUPS, Database, get_meta, literal, scalar, set_meta, sql_files
from predigest.warehouse.models import Models
from predigest.warehouse.public import View, public_views

_MANY_BRIEFS = 50


def publish(run: Run) -> None:
    """Does nothing if nothing has changed, or if every topic failed."""
    db, history = run.db, run.workspace.history
    topics = run.workspace.select_topics(run.request.topic)
    last_file = f"{program_fingerprint()}/{_identity(history)}"
    state = scalar(db, "select concat_ws('/', (from loads select max(load_id)), (from briefs select max(brief_id)))")
    state += "".join(f"/{s.topic}:{s.living_doc}:{s.timezone}:{s.cutoff}" for s in run.workspace.topics.values())
    state += str(sorted(run.document_problems.items()))
    is_ours = get_meta(db, "history_file") == last_file
    if len(run.summary.failures) == len(topics) or (is_ours and get_meta(db, "history_state") == state):
        return
    history.parent.mkdir(exist_ok=True)
    partial = history.with_name(f".{history.name}{PARTIAL}")
    leftovers = (partial, partial.with_name(partial.name + ".wal"), history.with_name(history.name + ".wal"))
    _remove(*leftovers)
    try:
        has_spare = is_ours and get_meta(db, "history_spare") == _identity(spare_of(history))
        if is_ours and not (has_spare and take_spare(history, partial)):
            shutil.copyfile(history, partial)
        _update(run, Models(db, topics[0], []), partial, is_new=not is_ours)
        sync(partial)
        leave_spare(history, partial, not is_ours or len(run.summary.written) > _MANY_BRIEFS)
        partial.replace(history)
    finally:
        _remove(*leftovers)
    set_meta(db, "history_file", f"{program_fingerprint()}/{_identity(history)}")
    set_meta(db, "history_spare", _identity(spare_of(history)))
    set_meta(db, "history_state", state)
    run.summary.notices.append(f"History: {run.workspace.relative(history)}")


def _identity(path: Path) -> str:
    status = path.stat() if path.exists() else None
    return f"{status.st_size}/{status.st_mtime_ns}" if status else "missing"


def _remove(*paths: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def _update(run: Run, models: Models, partial: Path, is_new: bool) -> None:
    db = models.db
    models.build("dated_notes", "set_aside", "readable_versions")
    documents = [f"({literal(s.topic)}, {literal(s.living_doc)}::varchar)" for s in run.workspace.topics.values()]
    problems = [f"({literal(path)}, {literal(problem)})" for path, problem in run.document_problems.items()]
    db.execute(
        f"""
        create temp table topic_documents as from (values {", ".join(documents)}) as t(topic, path);
        create temp table document_problems (path varchar, reason varchar);
        {f"insert into document_problems values {', '.join(problems)};" if problems else ""}
        attach {literal(partial)} as history (storage_version 'v1.0.0', {ROW_GROUPS});
        """
    )
    try:
        db.execute("set checkpoint_threshold = '1KB'")  # the commit then writes the file, and skips the log
        db.execute("begin; create schema if not exists history.store")
        db.execute(sql_files("statements")["history_parts"])
        for view in public_views():
            _update_view(db, view, is_new)
        db.execute("commit; checkpoint history")
    finally:
        with suppress(Exception):  # no transaction is open unless the update failed
            db.rollback()
        with suppress(Exception):
            db.execute("detach history; set checkpoint_threshold = '256MB'")


def _update_view(db: Database, view: View, is_new: bool) -> None:
    table = f"history.store.{view.name}"
    if is_new:
        db.execute(f"create table {table} as {view.query}")
        comments = [
            f"comment on column history.main.{view.name}.{name} is {literal(text)};"
            for name, text in view.columns.items()
        ]
        columns = ", ".join(f'"{name}"' for name in view.columns)
        db.execute(
            f"""
            use history;
            create view main.{view.name} as select {columns} from store.{view.name};
            comment on view main.{view.name} is {literal(view.comment)};
            {"".join(comments)}
            use warehouse;
            """
        )
    else:
        outdated = f"where part in (from old_{view.parts})" if view.parts else ""
        db.execute(f"delete from {table} {outdated}; insert into {table} {view.query}")

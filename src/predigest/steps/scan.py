"""Finds the notes and cards on disk."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from predigest.reading.text import printable
from predigest.workspace import NOTE_SUFFIXES, Workspace

_LOOSE_PRODUCER = "inbox"  # of notes that lie in no producer's folder


class Found(NamedTuple):
    path: str  # as briefs spell it
    location: str  # on disk
    kind: str
    producer: str | None
    below: str  # the path below the inbox or the cards' folder, which may hold a date
    size: int
    modified: float
    signature: str
    problem: str | None = None


def signature_of(status: os.stat_result) -> str:
    """Changes whenever the file does: the change time moves even if the modification time is put back."""
    return f"{status.st_size}/{status.st_mtime_ns}/{status.st_ctime_ns}"


def scan(workspace: Workspace) -> Iterator[Found]:
    """Every candidate file, without editor and sync litter."""
    for kind, setting in (("note", workspace.config.inbox), ("card", workspace.config.paper_cards)):
        prefix = workspace.relative(setting)
        top = workspace.root / prefix
        if top.is_dir():
            yield from _Walk(kind, "" if prefix == "." else prefix + "/").folder(str(top), "", top.resolve())


class _Walk(NamedTuple):
    kind: str
    prefix: str

    def folder(self, location: str, below: str, bounds: Path) -> Iterator[Found]:
        try:
            entries = list(os.scandir(location))
        except OSError as error:
            yield self._found(location, below.rstrip("/"), None, f"the folder cannot be read: {error.strerror}")
            return
        for entry in entries:
            name = entry.name
            if name[0] in ".~#" or name in ("__MACOSX", "@eaDir", "node_modules"):
                continue
            try:
                yield from self._entry(entry, below + name, bounds, is_top=not below)
            except FileNotFoundError:
                continue  # gone since it was listed
            except (OSError, RuntimeError) as error:
                yield self._found(entry.path, below + name, None, f"cannot be read: {error}")

    def _entry(self, entry: os.DirEntry[str], below: str, bounds: Path, is_top: bool) -> Iterator[Found]:
        is_note = entry.name.lower().endswith(NOTE_SUFFIXES)
        if is_top and self.kind == "note" and entry.is_dir():  # a producer's folder may be a link
            yield from self.folder(entry.path, below + "/", Path(entry.path).resolve())
        elif entry.is_symlink() and not Path(entry.path).resolve().is_relative_to(bounds):
            if is_note or entry.is_dir():
                status = entry.stat(follow_symlinks=False)
                yield self._found(entry.path, below, status, "skipped: a link that leads out of its folder")
        elif entry.is_dir(follow_symlinks=False):
            yield from self.folder(entry.path, below + "/", bounds)
        elif is_note and entry.is_file():
            yield self._found(entry.path, below, entry.stat())

    def _found(self, location: str, below: str, status: os.stat_result | None, problem: str | None = None) -> Found:
        if not below.isprintable():
            below = printable(os.fsencode(below).decode("utf-8", "backslashreplace")).replace("\n", " ")
        producer = None if self.kind == "card" else below.partition("/")[0] if "/" in below else _LOOSE_PRODUCER
        facts = (status.st_size, status.st_mtime, signature_of(status)) if status else (0, 0.0, "")
        return Found(self.prefix + below, location, self.kind, producer, below, *facts, problem)

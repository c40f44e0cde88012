"""The versions of one file in its git history."""

import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from predigest.errors import PredigestError


class Commit(NamedTuple):
    commit_id: str
    committed_at: datetime
    blob_id: str


def _git(folder: Path, *arguments: str, may_be_absent: bool = False) -> bytes:
    done = subprocess.run(["git", "--literal-pathspecs", "-C", folder, *arguments], capture_output=True, check=False)
    if done.returncode and not (may_be_absent and done.returncode == 1):
        raise PredigestError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def head_of(path: Path) -> str:
    """The current commit of the repository around a file, or nothing if there is none."""
    if not (shutil.which("git") and any((folder / ".git").exists() for folder in path.parents)):
        return ""
    return _git(path.parent, "rev-parse", "--quiet", "--verify", "HEAD", may_be_absent=True).decode().strip()


def commits_of(path: Path) -> list[Commit]:
    """The commits that changed the file on the current branch, oldest first, following renames."""
    options = ("--follow", "--first-parent", "-m", "--raw", "--no-abbrev", "--no-show-signature", "--format=%H %ct")
    commits, header = [], ["", "0"]
    for line in _git(path.parent, "log", *options, "--", path.name).decode(errors="replace").split("\n"):
        if line.startswith(":") and (blob_id := line.split()[3]).strip("0"):
            commits.append(Commit(header[0], datetime.fromtimestamp(int(header[1]), UTC), blob_id))
        elif line and not line.startswith(":"):
            header = line.split()
    return commits[::-1]


def content_of(path: Path, commit: Commit, limit: int) -> bytes | None:
    """The file as of that commit, unless it is over the limit."""
    if int(_git(path.parent, "cat-file", "-s", commit.blob_id)) > limit:
        return None
    return _git(path.parent, "cat-file", "blob", commit.blob_id)

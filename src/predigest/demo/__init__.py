"""The sample workspace. Its notes, papers and figures are all invented."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from predigest.errors import UsageError
from predigest.files import write_if_changed

FIRST_DAY, LAST_DAY = date(2026, 3, 2), date(2026, 3, 8)
SHOWN_TOPIC = "serving"

_SAMPLE = Path(__file__).with_name("workspace")
_MARKER = "INVENTED.md"


def write_demo(folder: Path) -> None:
    """Fills a new or empty folder. In an earlier demo, it adds what is missing and keeps any edits."""
    if folder.exists() and not (folder / _MARKER).exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is not a demo workspace; give a new or empty folder")
    for path in _sample_files():
        if not (target := folder / path.relative_to(_SAMPLE)).exists():
            write_if_changed(target, path.read_bytes())


def _sample_files() -> Iterator[Path]:
    yield _SAMPLE / _MARKER  # first, so that an interrupted copy can be finished
    yield from (path for path in sorted(_SAMPLE.rglob("*")) if path.suffix in (".md", ".toml"))

"""Hashes of the program and the templates, by which a run knows what an upgrade or an edit has outdated."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGES = ("reading", "claims", "briefing", "pages", "steps", "sql", "templates", "validations")


def folder_fingerprint(folder: Path) -> str:
    """A hash of the source and data files below a folder, which need not exist."""
    digest = sha256()
    for path in sorted(folder.rglob("*.*")):
        if path.suffix in (".py", ".sql", ".toml", ".j2", ".css", ".js") and path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _package_fingerprint(name: str) -> str:
    return folder_fingerprint(Path(__file__).parent / name)


def program_fingerprint() -> str:
    """Changes with anything that shapes a brief."""
    return sha256("".join(map(_package_fingerprint, _PACKAGES)).encode()).hexdigest()[:16]


def reader_fingerprint() -> str:
    """Changes with anything that shapes the extracted rows."""
    parts = "".join(map(_package_fingerprint, ("reading", "claims", "validations"))).encode()
    return sha256(parts + (Path(__file__).parent / "steps/extraction.py").read_bytes()).hexdigest()[:16]

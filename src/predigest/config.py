"""`predigest.toml`: its keys, their defaults, and errors that say what to change."""

import difflib
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from predigest.errors import UnreadableError, UsageError
from predigest.reading.text import decode

CONFIG_NAME = "predigest.toml"


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"unknown time zone {name!r}{_nearest(name, available_timezones())}") from None
    return name


def _cutoff(value: object) -> str:
    found = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(?::00)?", unicodedata.normalize("NFKC", str(value)).strip())
    if not found or not 0 <= int(found[1]) * 60 + int(found[2]) <= 24 * 60:
        raise ValueError(f'{value!r} is not a time of day such as "22:20" or "24:00"')
    return f"{int(found[1]):02}:{found[2]}"


def _cron(value: str) -> str:
    from datetime import datetime

    from cronsim import CronSim, CronSimError

    try:
        CronSim(value, datetime(2000, 1, 1))
    except CronSimError as error:
        raise ValueError(f"{value!r} is not a cron expression ({error})") from None
    return value


def _folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .+&()-]{0,79}(?<![ .])", name) or name == "history.duckdb":
        raise ValueError("a name must be usable for a folder: letters, digits, spaces, dots and hyphens")
    return name


def _keyword(keyword: str) -> str:
    if keyword != "*" and not any(map(str.isalnum, keyword)):
        raise ValueError(f"{keyword!r} has no letter or digit")
    return keyword


def _series_pattern(pattern: str) -> str:
    if pattern.count("{n}") != 1 or pattern == "{n}":
        raise ValueError('write the label with {n} in place of its number, as in "O{n}"')
    return pattern


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError("give the name of an environment variable here, not the secret itself")
    return name


Language = Literal["zh", "en"]
Name = Annotated[str, AfterValidator(_folder_name)]
Keywords = list[Annotated[str, AfterValidator(_keyword)]]
Variable = Annotated[str, AfterValidator(_variable)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Count = Annotated[int, Field(ge=0, le=1000, strict=True)]
Location = Annotated[str, Field(min_length=1), AfterValidator(lambda path: path.replace("\\", "/"))]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Weights(Table):
    novelty: Weight = 3.0
    rating: Weight = 4.0
    producers: Weight = 1.5
    fit: Weight = 3.0
    figures: Weight = 1.0


class Series(Table):
    name: str = ""
    pattern: Annotated[str, AfterValidator(_series_pattern)]
    takes: Literal["main", "flagged", "keywords", "section"] = "main"
    keywords: Keywords = []


class Topic(Table):
    living_doc: Location | None = None
    owner: str = ""
    keywords: Keywords = []
    expect: list[Annotated[str, Field(min_length=1)]] = []
    main: Count = 6
    adjacent: Count = 3
    language: Language | None = None
    weights: Weights | None = None
    series: list[Series] = []


class Site(Table):
    enabled: bool = False
    folder: Location = "site"
    url: Annotated[str, Field(pattern=r"^(https?://[^\s()<>]+)?$")] = ""
    title: str = "predigest"


class Channel(Table):
    kind: Literal["feishu", "wecom", "dingtalk", "apprise"]
    url_env: Variable
    secret_env: Variable | None = None
    topics: list[str] = []
    alerts: bool = False
    timeout: Annotated[float, Field(gt=0, le=120)] = 10.0
    retry_delays: list[Annotated[float, Field(ge=0, le=120)]] = [2.0, 8.0]


class Dask(Table):
    address: str = ""


class Config(Table):
    timezone: Annotated[str, AfterValidator(_zone)] | None = None
    cutoff: Annotated[str, BeforeValidator(_cutoff)] = "24:00"
    language: Language | None = None
    schedule: Annotated[str, AfterValidator(_cron)] | None = None
    inbox: Location = "inbox"
    paper_cards: Location = "paper_cards"
    work_queue: Location = "work-queue.md"
    knowledge: Location = "organized/knowledge"
    templates: Location = "templates"
    weights: Weights = Weights()
    topics: dict[Name, Topic] = {}
    site: Site = Site()
    channels: dict[Name, Channel] = {}
    dask: Dask = Dask()


class Settings(Topic):
    """All the configuration that one topic's briefs depend on. Each brief keeps the settings it was made with."""

    topic: str
    timezone: str
    cutoff: str
    work_queue: str


def load_config(root: Path) -> Config:
    """The workspace's configuration, or the defaults where it has none."""
    path = root / CONFIG_NAME
    if not path.exists():
        return Config()
    text = ""
    try:
        text = decode(path.read_bytes())[0]
        return Config.model_validate(tomllib.loads(text))
    except (OSError, UnreadableError) as error:
        raise UsageError(f"{path}: {error}") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line ([0-9]+)", str(error))
        wide = re.search("[“”‘’，＝［］＂\u3000\xa0]", text.split("\n")[int(line[1]) - 1]) if line else None
        hint = f"; the line has {wide[0]!r} where TOML needs its ASCII form" if wide else ""
        raise UsageError(f"{path}: {error}{hint}") from None
    except ValidationError as error:
        raise UsageError("\n".join(f"{path}: {_explain(problem)}" for problem in error.errors())) from None


def _explain(problem: Any) -> str:
    place = [str(part) for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        known = _table_at(problem["loc"][:-1]).model_fields
        return f"unknown key {'.'.join(place)!r}{_nearest(place[-1], known, cutoff=0)}"
    return f"{'.'.join(place)}: {problem['msg'].removeprefix('Value error, ')}"


def _table_at(place: tuple[str | int, ...]) -> type[Table]:
    table: type[Table] = Config
    parts = iter(place)
    for part in parts:
        annotation = table.model_fields[str(part)].annotation
        table = next(t for t in (annotation, *get_args(annotation)) if isinstance(t, type) and issubclass(t, Table))
        if part in ("topics", "channels", "series"):
            next(parts, None)
    return table


def _nearest(word: str, known: Any, cutoff: float = 0.6) -> str:
    close = difflib.get_close_matches(word, sorted(known), n=1, cutoff=cutoff)
    return f"; did you mean {close[0]!r}?" if close else ""

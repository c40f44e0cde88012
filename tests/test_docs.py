"""The docs say what the program does."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
import typer
from space import Space, paper

from predigest import config
from predigest.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"))}
TEXT = "\n".join(PAGES.values())


def page(name):
    return PAGES[ROOT / f"docs/{name}.md"]


def blocks(language, text):
    return re.findall(f"(?s)```{language}\n(.*?)```", text)


@pytest.mark.parametrize("command", typer.main.get_command(app).commands.values(), ids=lambda command: command.name)
def test_every_command_and_option_is_documented(command):
    (row,) = re.findall(rf"(?m)^\| `{command.name}\b.*", page("commands"))
    for parameter in command.params:
        if parameter.opts[0].startswith("--") and parameter.name != "workspace":
            assert any(f"`{name}" in row for name in parameter.opts + parameter.secondary_opts), parameter.opts


def test_every_configuration_key_is_documented():
    for table in (config.Config, config.Topic, config.Weights, config.Series, config.Site, config.Channel):
        assert [key for key in table.model_fields if f"`{key}`" not in TEXT] == []


@pytest.mark.parametrize("example", blocks("toml", TEXT), ids=lambda example: example.split()[0])
def test_every_configuration_example_is_valid(example):
    assert config.Config.model_validate(tomllib.loads(example)) != config.Config()


def test_every_json_key_is_documented(demo):
    brief = demo.brief("2026-03-08", "serving")
    keys = {*brief, *(key for rows in brief.values() if isinstance(rows, list) for row in rows for key in row)}
    assert [key for key in keys if f"`{key}`" not in page("briefs")] == []


def test_the_data_dictionary_is_current(demo):
    assert demo.cli("sql", "--dictionary").out == page("data-dictionary")


def test_every_cookbook_query_answers(demo, tmp_path):
    space = Space(shutil.copytree(demo.root, tmp_path / "demo"))
    space.note(paper(1), "late", "2026-03-07")
    document = space.root / "organized/knowledge/serving.md"
    document.write_text(document.read_text("utf-8").replace("03-01 09:00", "03-09 09:00") + "- 2603.90118\n", "utf-8")
    space.run("2026-03-08")
    answers = [space.sql(query) for query in blocks("sql", page("cookbook"))]
    assert [bool(rows) for rows in answers] == [True] * 10
    weekly, finders, filing, pending, absences, disputed, *_ = answers
    assert sum(row[2] for row in weekly) == len(filing)
    assert finders[0][0] == "scout"
    assert (filing[0][1], filing[0][4]) == ("2603.90118", 7)
    assert "2603.90118" not in [row[1] for row in pending]
    assert ("serving", "nightly", 2) in [row[:3] for row in absences]
    assert {row[2] for row in disputed} == {"conflict", "arithmetic"}


def test_the_readmes_quote_the_demo(demo):
    for name, topic in (("README.md", "serving"), ("README.zh.md", "memory")):
        brief = re.sub(
            r"\]\([^)]*\)|[*\\>]", lambda found: "]" * (found[0][0] == "]"), demo.text("2026-03-08", topic=topic)
        )
        (excerpt,) = blocks("text", PAGES[ROOT / name])
        assert [line for line in excerpt.split("\n") if line.strip(" …") not in brief] == []


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (path.parent / target).exists(), (path, target)

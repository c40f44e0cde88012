"""Builds the SQL models, each as a temporary table, after the models that it selects from."""

import re
from datetime import date
from functools import cache

from predigest.config import Settings, Weights
from predigest.reading.keywords import keyword_pattern
from predigest.reading.lexicon import word_set
from predigest.warehouse.database import Database, cursor_on, literal, sql_files, transaction


@cache
def model_sql() -> dict[str, str]:
    """Every model's query, by name."""
    return sql_files("staging") | sql_files("marts")


@cache
def inputs_of(model: str) -> list[str]:
    """The other models that a model reads."""
    names = re.findall(r"\b(?:from|join)\s+(\w+)", re.sub(r"--.*", "", model_sql()[model]))
    return [name for name in dict.fromkeys(names) if name in model_sql() and name != model]


class Models:
    """One topic's models under one set of settings, on a connection of their own."""

    def __init__(self, warehouse: Database, settings: Settings, calendar: list[date]) -> None:
        self.db, self.settings = cursor_on(warehouse), settings
        self.built: set[str] = set()
        values = settings.model_dump(include={"topic", "living_doc", "work_queue", "main", "adjacent", "language"})
        values |= {f"{name}_weight": weight for name, weight in settings.weights or Weights()}
        values["done_pattern"] = "|".join(map(_whole_word, sorted(word_set("cue.done"))))
        columns = [f"{literal(value)}{'::varchar' * (value is None)} as {name}" for name, value in values.items()]
        hours, minutes = map(int, settings.cutoff.split(":"))
        self.db.execute(
            f"""
            set enable_progress_bar = false;
            set timezone = {literal(settings.timezone)};
            create temp table settings as select {", ".join(columns)},
                {literal(settings.keywords)}::varchar[] as keywords, {literal(settings.expect)}::varchar[] as expect;
            create temp macro cutoff_at(day) as (day::timestamp + to_minutes({hours * 60 + minutes}))::timestamptz;
            {sql_files("statements")["macros"]}
            """
        )
        self.set_days("calendar", calendar)

    def set_days(self, table: str, days: list[date]) -> None:
        """`calendar` holds the days that may need a brief, and `days` those that are briefed now."""
        listed = literal(",".join(map(str, days)))
        self.db.execute(
            f"create temp table {table} as"
            f" select day::date as day from unnest(split({listed}, ',')) as t(day) where day <> ''"
        )

    def build(self, *models: str) -> None:
        """Builds those models and what they read, once."""
        for model in models:
            if model in self.built:
                continue
            self.build(*inputs_of(model))
            if model == "topic_items":
                self._match_keywords()
            self.db.execute(f"create temp table {model} as {model_sql()[model]}")
            self.built.add(model)

    def _match_keywords(self) -> None:
        """Matches the notes that are new to the keywords. Matches are kept, so a daily run reads one day's text."""
        for key, keywords in self.db.execute("select distinct keywords_key, keywords from day_keywords").fetchall():
            statement = sql_files("statements")["match_keywords"]
            with transaction(self.db):
                self.db.execute(
                    statement.replace("$key", str(key)).replace("$pattern", literal(keyword_pattern(keywords)))
                )


def _whole_word(phrase: str) -> str:
    return rf"\b{phrase}\b" if phrase.isascii() and phrase.isalpha() else re.escape(phrase)

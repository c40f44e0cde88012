"""Great Expectations judges finished days. A broken invariant blocks publication; an odd volume only warns."""

import os
from typing import Any

import pandas as pd

os.environ.setdefault("GX_ANALYTICS_ENABLED", "false")

import great_expectations as gx
from great_expectations import expectations
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

BLOCK, WARN = "block", "warn"


Verdict = tuple[str, str, set[tuple[Any, Any]]]  # an expectation, its severity, and each topic and day that misses it


def _suites() -> dict[str, list[Any]]:
    """For each table, its expectations. Every table has the columns `topic` and `day`."""

    def rule(kind: Any, name: str, severity: str = BLOCK, **arguments: Any) -> Any:
        return kind(meta={"name": name, "severity": severity}, **arguments)

    equal, between = expectations.ExpectColumnPairValuesToBeEqual, expectations.ExpectColumnValuesToBeBetween
    unique, among = expectations.ExpectCompoundColumnsToBeUnique, expectations.ExpectColumnValuesToBeInSet
    standings = ["net_new", "carried_over/living_doc", "carried_over/earlier_day"]
    return {
        "papers": [
            rule(unique, "the two sets do not overlap", column_list=["topic", "day", "arxiv_id"]),
            rule(among, "every paper has one status and its reason", column="standing", value_set=standings),
        ],
        "citations": [rule(expectations.ExpectColumnValuesToNotBeNull, "every source was landed", column="sha256")],
        "days": [
            rule(equal, "the count of papers agrees with the lists", column_A="papers", column_B="papers_listed"),
            rule(equal, "the count of notes agrees with coverage", column_A="notes", column_B="notes_covered"),
            rule(equal, "the count of notes agrees with the sources", column_A="notes", column_B="notes_listed"),
            rule(equal, "increments are ranked without gaps", column_A="increments", column_B="last_rank"),
            rule(between, "main increments are within their limit", column="main_places_left", min_value=0),
            rule(between, "the volume of notes is near the usual", WARN, column="volume", min_value=0.25, max_value=4),
        ],
    }


def judge_days(frames: dict[str, pd.DataFrame]) -> list[Verdict]:
    """Runs one checkpoint over all the days in the frames, and says for each expectation which days miss it."""
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    # A checkpoint takes one frame, so the tables are stacked and each expectation is held to its own rows.
    stacked = pd.concat([frame.assign(table=table) for table, frame in frames.items()], ignore_index=True)
    rules = [(table, rule) for table, suite in _suites().items() for rule in suite]
    for table, rule in rules:
        rule.row_condition = expectations.row_conditions.Column("table") == table
    batch = (
        context.data_sources.add_pandas("marts").add_dataframe_asset("days").add_batch_definition_whole_dataframe("all")
    )
    suite = context.suites.add(gx.ExpectationSuite("finished days", [rule for _, rule in rules]))
    validation = context.validation_definitions.add(gx.ValidationDefinition(name="days", data=batch, suite=suite))
    result_format = {"result_format": "COMPLETE", "partial_unexpected_count": 0, "return_unexpected_index_query": False}
    checkpoint = context.checkpoints.add(
        gx.Checkpoint(name="gate", validation_definitions=[validation], result_format=result_format)
    )
    (outcome,) = checkpoint.run(batch_parameters={"dataframe": stacked}).run_results.values()
    verdicts = []
    for result in outcome.results:
        meta = result.expectation_config.meta if result.expectation_config else {}
        rows = result.result.get("unexpected_index_list") or []
        # An expectation that failed without naming all its rows has cleared no day.
        is_named = result.success or (rows and len(rows) == result.result.get("unexpected_count"))
        missing = stacked.loc[rows] if is_named else stacked
        verdicts.append((meta["name"], meta["severity"], set(zip(missing["topic"], missing["day"], strict=True))))
    return sorted(verdicts, key=lambda verdict: verdict[0])

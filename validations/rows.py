"""pandera judges landed rows. One that fails is taken out with its reason, and the rest go on."""

from functools import cache
from typing import Any

import pandas as pd
import pandera.pandas as pandera
import pyarrow as pa
from pandera.errors import SchemaErrors

from predigest.validations.tables import TABLES, Column


def _checks(column: Column) -> list[pandera.Check]:
    checks = []
    if column.between:
        checks.append(pandera.Check.in_range(*column.between))
    if column.pattern:
        checks.append(pandera.Check.str_contains(column.pattern))
    if column.among:
        checks.append(pandera.Check.isin(column.among))
    return checks


@cache
def row_schema(table: str) -> pandera.DataFrameSchema:
    """The columns that have a rule beyond their type, which Arrow has already enforced."""
    ruled = [column for column in TABLES[table] if _checks(column)]
    return pandera.DataFrameSchema({c.name: pandera.Column(checks=_checks(c), nullable=c.nullable) for c in ruled})


def failures(schema: pandera.DataFrameSchema, frame: pd.DataFrame) -> pd.DataFrame:
    """pandera's failure cases: `index`, `column`, `check` and `failure_case`."""
    try:
        schema.validate(frame, lazy=True, inplace=True)
    except SchemaErrors as errors:
        cases: pd.DataFrame = errors.failure_cases
        if cases["index"].isna().any():  # a check that broke, not a row that failed
            raise
        return cases
    return pd.DataFrame(columns=["index", "column", "check", "failure_case"])


def split_rows(table: str, rows: Any) -> tuple[Any, list[tuple[dict[str, Any], str]]]:
    """The Arrow rows that pass, and each failing row with its reason."""
    if not rows.num_rows:
        return rows, []
    schema = row_schema(table)
    reasons = {
        int(case["index"]): f"{table}.{case['column']} = {case['failure_case']} fails {case['check']}"
        for case in failures(schema, rows.select(list(schema.columns)).to_pandas()).to_dict("records")
    }
    if not reasons:
        return rows, []
    rejected = list(zip(rows.take(list(reasons)).to_pylist(), reasons.values(), strict=True))
    return rows.filter(pa.array([n not in reasons for n in range(rows.num_rows)])), rejected

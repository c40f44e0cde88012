"""pandera judges what claims say: ranges in order, shares within bounds, ratios against their own operands."""

from typing import Any

import numpy as np
import pandas as pd
import pandera.pandas as pandera
import pyarrow as pa

from predigest.validations.rows import failures

_SHARES = (
    *("accuracy", "success", "attack_success", "error", "false_positive", "recall", "precision", "hit_rate"),
    *("acceptance", "win_rate", "adoption", "sparsity"),
)
_SLACK = 0.03  # writers truncate and round loosely: 29.6% is "about 29%"
_COLUMNS = ["metric", "value_low", "value_high", "value_error", "unit", "qualifier", "change", "operand_unit"]
_OPERANDS = ["operand_a", "operand_a_error", "operand_b", "operand_b_error"]


def _range_in_order(claims: pd.DataFrame) -> "pd.Series[bool]":
    return claims["value_low"] <= claims["value_high"]


def _share_in_bounds(claims: pd.DataFrame) -> "pd.Series[bool]":
    is_share = claims["metric"].isin(_SHARES) & (claims["change"] == "")
    is_relative = claims["setup_is_relative"]
    is_cut = (claims["change"] == "down") & claims["metric"].isin(("time", "memory", "cost", "tokens", "compute"))
    return ~((claims["unit"] == "%") & (claims["value_high"] > 100) & ((is_share & ~is_relative) | is_cut))


def _ratio_follows(claims: pd.DataFrame) -> "pd.Series[bool]":
    """True if any fair reading of the ratio fits the operands, given how each of the three is rounded."""
    a, a_error, b, b_error = (claims[name].to_numpy(float) for name in _OPERANDS)
    small, large = np.minimum(a, b), np.maximum(a, b)
    small_error, large_error = np.where(a < b, a_error, b_error), np.where(a < b, b_error, a_error)
    with np.errstate(all="ignore"):  # a round operand such as 10 or 100 is usually exact, so its error is capped
        blur = np.minimum(small_error / small, 0.03) + np.minimum(large_error / large, 0.03)
        least, most = large / small * (1 - blur), large / small * (1 + blur)
        gap = (large - small - small_error - large_error, large - small + small_error + large_error)
        unit, is_level = claims["unit"].to_numpy(), (claims["change"] == "").to_numpy()
        either_way = is_level | claims["operands_are_rivals"].to_numpy()
        readings = [
            (unit == "x", least, most),
            ((unit == "x") & (claims["change"] == "up").to_numpy(), least - 1, most - 1),  # 提升 2 倍
            (unit == "x", 1 / most, 1 / least),
            ((unit == "%") & (either_way | (b > a)), (least - 1) * 100, (most - 1) * 100),
            ((unit == "%") & (either_way | (b < a)), (1 - 1 / least) * 100, (1 - 1 / most) * 100),
            ((unit == "%") & (claims["operand_unit"] == "s").to_numpy(bool) & (claims["change"] != "down").to_numpy(),
             (least - 1) * 100, (most - 1) * 100),  # less time is more speed
            ((unit == "%") & is_level, b / a * (1 - blur) * 100, b / a * (1 + blur) * 100),
            ((unit != "x") & claims["operand_unit"].isin(("%", "")).to_numpy(), *gap),
        ]  # fmt: skip
    error = claims["value_error"].to_numpy()
    low, high = claims["value_low"].to_numpy() - error, claims["value_high"].to_numpy() + error
    is_round = claims["value_high"] % 10 == 0
    slack = np.where(claims["qualifier"].isin(("about", "average")), np.where(is_round, 4 * _SLACK, 2 * _SLACK), _SLACK)
    low = np.where(claims["qualifier"] == "up_to", 0, low * (1 - slack))
    high = np.where(claims["qualifier"] == "at_least", np.inf, high * (1 + slack))
    fits = np.any([applies & (lower <= high) & (upper >= low) for applies, lower, upper in readings], axis=0)
    return pd.Series(fits | ~(small > 0), claims.index)


CLAIM_SCHEMA = pandera.DataFrameSchema(
    checks=[
        pandera.Check(_range_in_order, error="range"),
        pandera.Check(_share_in_bounds, error="share"),
        pandera.Check(_ratio_follows, error="ratio", ignore_na=False),
    ]
)


def judge_claims(claims: Any) -> Any:
    """The Arrow claims with two more columns: `fault`, and for a wrong ratio the `right_value`."""
    faults: list[str | None] = [None] * claims.num_rows
    right_values: list[float | None] = [None] * claims.num_rows
    if claims.num_rows:
        frame = claims.select(_COLUMNS + _OPERANDS).to_pandas()
        frame["operands_are_rivals"] = claims["operands_written"].to_pandas().str.contains(" vs ", na=False)
        frame["setup_is_relative"] = False
        for n in frame.index[(frame["unit"] == "%") & (frame["value_high"] > 100)]:
            frame.loc[n, "setup_is_relative"] = bool({"retained", "relative"} & set(claims["setup"][n].as_py()))
        cases = failures(CLAIM_SCHEMA, frame)
        for n, fault in set(zip(cases["index"], cases["check"], strict=True)):
            faults[n] = min(fault, faults[n] or fault)
            right_values[n] = _right_value(frame.loc[n]) if fault == "ratio" else right_values[n]
    judged = claims.append_column("fault", pa.array(faults, pa.string()))
    return judged.append_column("right_value", pa.array(right_values, pa.float64()))


def _right_value(claim: Any) -> float:
    a, b = claim["operand_a"], claim["operand_b"]
    if claim["unit"] == "x":
        return float(round(max(a, b) / min(a, b), 1))
    return float(round(abs(b - a) * (1 if claim["unit"] == "pp" else 100 / a), 1))

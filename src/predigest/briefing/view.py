"""What of a brief is shown and what folds away. Templates get this beside the brief, so that they hold no logic."""

from predigest.briefing.escaping import citation_label
from predigest.briefing.facts import Row, Rows
from predigest.briefing.wording import Wording

_FLAGS_SHOWN, _PAPERS_SHOWN, _SOURCES_SHOWN = 12, 25, 18


def view_of(brief: Row, say: Wording) -> Row:
    """Long lists are split into a part that is shown and a part that is folded."""
    wrong = [flag for flag in brief["flags"] if flag["kind"] in ("conflict", "arithmetic")]
    doubts = [
        flag
        for flag in brief["flags"]
        if flag not in wrong and (flag["risk"] != "low" or flag["rank"] or flag["kind"] == "identity")
    ]
    flags = sorted(wrong + doubts[: max(_FLAGS_SHOWN - len(wrong), 3)], key=lambda flag: flag["number"])
    groups = (("in_living_doc", "living_doc"), ("not_yet_filed", "earlier_day"))
    carried = [(key, [paper for paper in brief["carried_over"] if paper["reason"] == reason]) for key, reason in groups]
    return {
        "status": _status(brief, say),
        "main": [increment for increment in brief["increments"] if increment["tier"] == "main"],
        "adjacent": [increment for increment in brief["increments"] if increment["tier"] != "main"],
        "agreements": {one["rank"]: _agreements(one["agreements"], say) for one in brief["increments"]},
        "cited": {one["rank"]: _distinct(one["sources"]) for one in brief["increments"]},
        "flags": flags,
        "flags_folded": len(brief["flags"]) - len(flags),
        "net_new": brief["net_new"][:_PAPERS_SHOWN],
        "net_new_folded": brief["net_new"][_PAPERS_SHOWN:],
        "carried_over": [(key, papers) for key, papers in carried if papers],
        **_sources(brief["sources"], say),
    }


def _distinct(sources: Rows) -> Rows:
    """A note and its translation, line for line, would be cited under one label."""
    return list({citation_label(at): at for at in sources}.values())


def _status(brief: Row, say: Wording) -> list[tuple[str, str]]:
    status, flags = brief["status"], brief["flags"]
    absences = [
        say("absence", producer=row["producer"], n=row["absent_days"])
        for row in brief["coverage"]
        if row["absent_days"]
    ]
    concentrated = [
        say(
            "concentrated",
            producer=row["producer"],
            notes=row["notes"],
            total=status["notes"],
            share=f"{row['share']:.0%}",
        )
        for row in brief["coverage"]
        if row["is_concentrated"]
    ]
    lines = {
        "increments": say("increment_counts", **status),
        "significant": say("yes" if status["is_significant"] else "no"),
        "papers": say("paper_counts", net_new=len(brief["net_new"]), carried_over=len(brief["carried_over"])),
        "to_verify": say("flag_counts", n=len(flags), high=sum(flag["risk"] == "high" for flag in flags))
        if flags
        else "",
        "absent": say.series(absences),
        "concentration": say.series(concentrated),
    }
    return [(key, text) for key, text in lines.items() if text]


def _agreements(agreements: Rows, say: Wording) -> list[tuple[str, Row]]:
    """A sentence and a citation for each confirmed figure, and one for all that are only relayed."""
    confirmed = [one for one in agreements if one["kind"] != "relayed"][:3]
    relayed = [one for one in agreements if one["kind"] == "relayed"]
    lines = [
        (
            say(
                f"agrees_{one['kind']}",
                value=one["value"],
                other=one["witness"]["value"],
                producer=one["witness"]["producer"],
            ),
            one["witness"],
        )
        for one in confirmed
    ]
    if relayed:
        witness = relayed[0]["witness"]
        values = say.series([one["value"] for one in relayed if one["witness"]["producer"] == witness["producer"]][:3])
        lines.append((say("agrees_relayed", producer=witness["producer"], values=values), witness))
    return lines


def _sources(sources: Rows, say: Wording) -> Row:
    notes = [source for source in sources if source["kind"] == "note" or source["has_warning"]]
    if len(notes) <= _SOURCES_SHOWN:
        return {"sources": notes, "sources_folded": []}
    telling = [source for source in notes if source["state"] == "on_topic" or source["has_warning"]]
    telling.sort(key=lambda source: (not source["has_warning"], not source["ranks"]))
    shown = {source["path"] for source in telling[:_SOURCES_SHOWN]} | {s["path"] for s in notes if s["has_warning"]}
    folded: dict[str, Rows] = {}
    for source in notes:
        if source["path"] not in shown:
            folded.setdefault(say("cards_on_topic") if source["state"] == "on_topic" else source["outcome"], []).append(
                source
            )
    return {
        "sources": [source for source in notes if source["path"] in shown],
        "sources_folded": [
            {"outcome": outcome, "sources": group, "count": len(group)} for outcome, group in folded.items()
        ],
    }

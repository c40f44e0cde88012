-- Grain: one row for each claim that failed its pandera check, however many of the day's notes repeat it.

select
    day,
    story_key,
    'arithmetic' as kind,
    fault as cause,
    if(fault = 'ratio' and abs(min(right_value) - value_high) > 0.2 * value_high, 'high', 'medium') as risk,
    first(
        {stated: written, operands: operands_written, right_value: right_value, unit: unit} order by path, line, claim_no
    )::json as detail,
    list(
        {path: path, line: line, quote: quote, source_id: source_id, producer: producer, value: written, told_on: told_on}
        order by path, line, claim_no
    ) as evidence
from story_claims
where origin = 'today' and fault is not null
group by day, story_key, fault, unit, value_high, round(operand_a, 9), round(operand_b, 9)

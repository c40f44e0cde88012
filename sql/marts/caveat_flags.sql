-- Grain: one row for each kind of doubt that the day's producers voice about a story.

with doubts as (
    select distinct day, story_key, path, producer, source_id, caveats.line, doubt, is_serious, quote
    from story_items
    join caveats using (source_id, item_no)
)

select
    day,
    story_key,
    'caveat' as kind,
    doubt as cause,
    case
        when bool_or(is_serious) then 'high'
        when doubt = 'internal' or bool_or(regexp_matches(quote, '[0-9] ?[%×x倍万]|核实|核验|verif|confirm')) then 'medium'
        else 'low'
    end as risk,
    '{}'::json as detail,
    list(
        {path: path, line: line, quote: quote, source_id: source_id, producer: producer, value: '', told_on: day}
        order by is_serious desc, path, line, quote
    ) as evidence
from doubts
group by day, story_key, doubt

-- Grain: one row for each main increment whose figures have one producer, and no link or paper.

with unbacked as (
    select day, story_key
    from increments
    where tier = 'main' and arxiv_id is null and url is null and len(producers) <= 1
),

referenced as (
    select day, story_key from story_items semi join links using (source_id, item_no)
    union
    select day, story_key from story_items semi join mentions using (source_id, item_no)
)

select
    day,
    story_key,
    'unsourced' as kind,
    'unsourced' as cause,
    'medium' as risk,
    '{}'::json as detail,
    list_sort(list(distinct
        {path: path, line: line, quote: quote, source_id: source_id, producer: producer, value: '', told_on: told_on}
    ))[:3] as evidence
from story_claims
semi join unbacked using (day, story_key)
anti join referenced using (day, story_key)
where origin = 'today'
group by all

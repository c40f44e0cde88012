-- Grain: one row for each disputed figure of each day, however many notes take part.

with ends as (
    select a_id, b_id, unnest([a_id, b_id]) as claim_id from conflicts
),

valued as (
    select *, min(value_high) over (partition by a_id, b_id) as pair_low
    from ends
    join story_claims on story_claims.rowid = claim_id
),

-- Pairs that share a value are one dispute, known by its lowest value.
linked as (
    select *, min(pair_low) over (partition by day, story_key, unit, value_high) as linked_low from valued
),

disputes as (
    select *, min(linked_low) over (partition by a_id, b_id) as dispute from linked
),

voices as (
    select distinct day, story_key, unit, dispute, metric, origin, told_on, path, producer, source_id, line, quote,
        written, value_high
    from disputes
),

shown as (
    select * from voices
    qualify row_number() over (
        partition by day, story_key, unit, dispute, value_high, producer order by told_on desc, path, line, quote, metric
    ) <= 2
)

select
    day,
    story_key,
    'conflict' as kind,
    'conflict' as cause,
    if(max(value_high) > 1.1 * min(value_high), 'high', 'medium') as risk,
    {amounts: list(value_high order by value_high)}::json as detail,
    list(
        {path: path, line: line, quote: quote, source_id: source_id, producer: producer, value: written, told_on: told_on}
        order by value_high, told_on desc, path, line, quote, written
    ) as evidence
from shown
group by day, story_key, unit, dispute

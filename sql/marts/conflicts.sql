-- Grain: one row for each pair of claims that cannot both be true, the first of them from that day.
-- Two claims are about the same thing if the words around them are the same, or if metric and set-up are.

with sound as not materialized (
    select rowid as claim_id, *, if(qualifier in ('about', 'at_least'), '', qualifier) as bound
    from story_claims
    where fault is null
),

-- A note with over twenty values for one figure is a log of measurements, and contradicts nobody.
todays as materialized (
    select * from sound
    where origin = 'today'
    qualify count(*) over (partition by day, story_key, path, unit, metric, setup) <= 20
),

same_words as (
    select
        a.claim_id as a_id,
        b.claim_id as b_id,
        true as by_words,
        a.setup = b.setup or contains(words(a.quote), words(b.quote)) or contains(words(b.quote), words(a.quote)) as is_sure
    from todays as a
    join sound as b using (day, story_key, unit, frame)
    where frame <> 0 and a.path <> b.path and a.value_high <> b.value_high
        and (list_has_all(a.setup, b.setup) or list_has_all(b.setup, a.setup))
),

same_metric as (
    select a.claim_id, b.claim_id, false, len(setup) > 0
    from todays as a
    join sound as b using (day, story_key, unit, metric, bound, setup)
    where b.origin <> 'bystander' and a.path <> b.path and a.value_high <> b.value_high
        and metric not in ('', 'quality', 'overhead')
        and (unit <> '%' or a.change = b.change)
),

differing as (
    select pairs.*, a.figure as a_figure, b.figure as b_figure
    from (from same_words union all from same_metric) as pairs
    join sound as a on a.claim_id = a_id
    join sound as b on b.claim_id = b_id
    where not compatible(a.figure, b.figure)
),

sides as (
    select *, a_id as claim_id, b_figure as disputed from differing
    union all
    select *, b_id, a_figure from differing
),

-- The rest of either note may explain the difference.
explained as (
    select a_id, b_id, by_words
    from sides
    join sound as claim using (claim_id)
    join sound as also using (day, story_key, path, unit)
    where
        -- It also gives the other's figure, so these are two results.
        (same_figure(disputed, also.figure) and (not by_words or also.frame = claim.frame))
        -- It gives several values for the metric, and nothing says which one the other note means.
        or (
            also.metric = claim.metric and not same_figure(claim.figure, also.figure)
            and (not is_sure or (not by_words and also.setup = claim.setup))
        )
)

select distinct a_id, b_id from differing anti join explained using (a_id, b_id, by_words)

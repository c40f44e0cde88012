-- Grain: one row for each pair of claims that cannot both be true, the first of them from that day.
-- Two claims are about the same thing if the words around them are the same, or if metric and set-up are.

with counted as (
    select
        *,
        case qualifier when 'about' then '' when 'at_least' then '' else qualifier end as bound,
        count(distinct value_high) over (partition by day, story_key, path, unit, metric) as values_for_metric,
        count(distinct value_high) over (partition by day, story_key, path, unit, metric, setup) as values_for_setup
    from story_claims
    where fault is null
),

same_words as (
    select a.claim_id as a_id, b.claim_id as b_id, a.figure as a_figure, b.figure as b_figure, true as by_words
    from counted as a
    join counted as b using (day, story_key, unit, frame)
    where a.origin = 'today' and a.path <> b.path and frame <> 0
        and (list_has_all(a.setup, b.setup) or list_has_all(b.setup, a.setup))
        and (a.setup = b.setup or a.values_for_metric + b.values_for_metric = 2
            or contains(regexp_replace(a.quote, '[\PL]', '', 'g'), regexp_replace(b.quote, '[\PL]', '', 'g'))
            or contains(regexp_replace(b.quote, '[\PL]', '', 'g'), regexp_replace(a.quote, '[\PL]', '', 'g')))
        and not compatible(a.figure, b.figure)
),

same_metric as (
    select a.claim_id, b.claim_id, a.figure, b.figure, false
    from counted as a
    join counted as b using (day, story_key, unit, metric, bound, setup)
    where a.origin = 'today' and b.origin <> 'bystander' and a.path <> b.path
        and metric not in ('', 'quality', 'overhead')
        and (unit <> '%' or a.change = b.change)
        and a.values_for_setup = 1 and b.values_for_setup = 1
        -- With no set-up named, a note that gives several values for the metric may mean any of them.
        and (len(setup) > 0 or a.values_for_metric + b.values_for_metric = 2)
        and not compatible(a.figure, b.figure)
),

pairs as (
    select * from same_words union all select * from same_metric
),

sides as (
    select a_id, b_id, by_words, a_figure as figure, b_id as other_id from pairs
    union all
    select a_id, b_id, by_words, b_figure, a_id from pairs
),

-- If either note also gives the other's figure, the two are different results.
explained as (
    select a_id, b_id, by_words
    from sides
    join story_claims as other on other.claim_id = other_id
    join story_claims as also using (day, story_key, path, unit)
    where same_figure(sides.figure, also.figure) and (not by_words or also.frame = other.frame)
)

select distinct a_id, b_id from pairs anti join explained using (a_id, b_id, by_words)

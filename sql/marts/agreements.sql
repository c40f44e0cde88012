-- Grain: one row for each figure of an increment that someone else also gives, with the best such witness.
-- `living_doc` and `independent` confirm it. `relayed` only repeats the same paper or link. Flagged figures get neither.

with flagged as (
    select day, story_key, cause, unnest(evidence) as at from flags
),

own as (
    select story_claims.*, url_key
    from story_claims
    semi join increments using (day, story_key)
    join story_items using (day, story_key, path, item_no)
    where origin = 'today' and fault is null
),

trusted as (
    select * from own
    where not exists (
        from flagged
        where flagged.day = own.day and flagged.story_key = own.story_key and (
            flagged.at.value = own.written
            or (flagged.at.value = '' and (
                cause in ('internal', 'unsourced')
                or contains(flagged.at.quote, regexp_extract(own.written, '[0-9][0-9.,]*[0-9]|[0-9]'))
                or (cause <> 'no_code' and not regexp_matches(flagged.at.quote, '[0-9] ?[%×x倍万]'))
            ))
        )
    )
),

witnesses as (
    select story_claims.*, url_key
    from story_claims
    left join story_items using (day, story_key, path, item_no)
    where origin in ('today', 'baseline') and fault is null
        and (contains(unit, '/') or (day, story_key) in (from increments select (day, story_key)))
    union all by name
    select day, 'baseline' as origin, path, claims.*,
        {value_low: value_low, value_high: value_high, value_error: value_error, qualifier: qualifier} as figure
    from baselines
    semi join days using (day)
    join claims using (source_id)
    where contains(unit, '/')
),

paired as (
    select
        a.day, a.story_key, a.unit, a.value_high, a.written, a.path, a.line, a.claim_no,
        case
            when b.origin = 'baseline' then 'living_doc'
            when a.story_key not like 'arxiv:%' and a.url_key <> b.url_key then 'independent'
            else 'relayed'
        end as kind,
        {path: b.path, line: b.line, quote: b.quote, source_id: b.source_id, producer: b.producer, value: b.written} as witness
    from trusted as a
    join witnesses as b using (day, unit)
    where (b.origin = 'baseline' or a.producer <> b.producer)
        and same_figure(a.figure, b.figure)
        and if(
            a.story_key = b.story_key,
            a.metric = b.metric or (b.origin = 'today' and '' in (a.metric, b.metric)),
            -- Between stories, only a rate for the same named system on the same hardware is the same figure.
            contains(unit, '/') and len(list_intersect(a.setup, b.setup)) >= 2
        )
),

best as (
    select * from paired
    qualify row_number() over (
        partition by day, story_key, unit, value_high
        order by kind = 'relayed', kind desc, path, line, claim_no, witness.path, witness.line, witness.value
    ) = 1
)

select
    day, story_key, kind, written as value, path, line, witness,
    row_number() over (partition by day order by kind = 'relayed', path, line, claim_no, story_key) as position
from best

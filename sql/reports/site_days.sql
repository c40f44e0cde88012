-- One row for each topic and day, with what the site shows of it beside the brief.
with latest as (
    select topic, day, max(revision) as revision, arg_max(run_id, revision) as run_id,
        list({revision: revision, changes: changes} order by revision) as revisions
    from briefs
    group by all
),

papers as (
    select topic, day, count(*) filter (status = 'net_new') as net_new, count(*) filter (status <> 'net_new') as carried_over
    from brief_papers
    group by all
),

leads as (
    select topic, day, list(title order by rank) as titles from brief_increments where tier = 'main' group by all
),

flagged as (
    select topic, day, count(*) filter (risk <> 'low') as flags from brief_flags group by all
),

checked as (
    select topic, day, list({expectation: expectation, severity: severity, is_met: is_met} order by expectation) as checks
    from validations
    group by all
)

select
    topic, day, revision, revisions,
    strftime(timezone('UTC', started_at), '%Y-%m-%dT%H:%M:%SZ') as updated,
    coalesce(net_new, 0) as net_new, coalesce(carried_over, 0) as carried_over, coalesce(flags, 0) as flags,
    coalesce(titles, []) as titles, coalesce(checks, []) as checks
from latest
join runs using (run_id)
left join papers using (topic, day)
left join leads using (topic, day)
left join flagged using (topic, day)
left join checked using (topic, day)
order by topic, day

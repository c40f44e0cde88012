-- Grain: one row for each day briefed, with each count beside the length of the list that the brief shows for it.

with listed_papers as (
    select day, count(*) as papers_listed from paper_list group by day
),

covered as (
    select day, sum(notes) as notes_covered from coverage where not contains(producer, '/') group by day
),

listed_notes as (
    select day, count(*) as notes_listed
    from day_sources
    where kind = 'note' and state in ('on_topic', 'off_topic')
    group by day
),

ranked as (
    select day, count(distinct rank) as increments, max(rank) as last_rank,
        count(distinct rank) filter (tier = 'main') as main_increments
    from increments
    group by day
)

select
    topic,
    day,
    papers,
    coalesce(papers_listed, 0) as papers_listed,
    notes,
    coalesce(notes_covered, 0)::bigint as notes_covered,
    coalesce(notes_listed, 0) as notes_listed,
    coalesce(increments, 0) as increments,
    coalesce(last_rank, 0) as last_rank,
    main - coalesce(main_increments, 0) as main_places_left,
    coalesce((notes + 2) / (usual_notes + 2), 1) as volume
from day_headers
cross join settings
left join listed_papers using (day)
left join covered using (day)
left join listed_notes using (day)
left join ranked using (day)

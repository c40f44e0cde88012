-- Grain: one row for each note and card of each day, and each thing set aside, with what it gave.

with told as (
    select
        note_id,
        count(*) filter (kind <> 'frame') as on_topic_items,
        list(distinct rank order by rank) filter (rank is not null) as ranks,
        list(stories.title order by rank nulls last, stories.stars desc nulls last, item_no)
            filter (stories.is_told and (stories.arxiv_id is not null or stories.url is not null or stories.is_titled)) as titles
    from story_items
    join stories using (day, story_key)
    left join increments using (day, story_key)
    group by note_id
),

papers as (
    select
        note_id,
        count(distinct arxiv_id) filter (status = 'net_new') as net_new,
        count(distinct arxiv_id) filter (status = 'carried_over') as carried_over
    from topic_mentions
    join day_papers using (day, arxiv_id)
    group by note_id
),

listed as (
    select
        day, path, producer, kind, source_id, language, warning as reason,
        case when is_empty then 'empty' when told.note_id is null then 'off_topic' else 'on_topic' end as state,
        on_topic_items, ranks, titles[:8] as titles, net_new, carried_over
    from dated_notes
    left join told using (note_id)
    left join papers using (note_id)
    union all by name
    select day, path, producer, 'note' as kind, 'set_aside' as state, concat_ws(': ', 'line ' || line, reason) as reason
    from set_aside
)

select *, row_number() over (partition by day order by path, state, reason) as position
from listed
semi join days using (day)

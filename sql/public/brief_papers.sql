-- One row for each paper in each latest brief.
with listed as (
    select part, topic, day, 'net_new' as status, unnest(brief.net_new, max_depth := 2) from new_latest_parts
    union all by name
    select part, topic, day, 'carried_over' as status, unnest(brief.carried_over, max_depth := 2) from new_latest_parts
)

select
    part,
    topic, -- The topic
    day, -- The day briefed
    arxiv_id, -- The id, without version
    status, -- net_new or carried_over
    reason, -- Why it is carried over: living_doc or earlier_day
    title, -- The best title in that day's notes
    subject, -- A net-new paper's name with its key figure or finding
    stars, -- The highest rating it got that day
    producers, -- Who wrote of it that day
    sections -- Where a net-new paper belongs in the living document, best first
from listed

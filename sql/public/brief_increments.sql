-- One row for each increment in each latest brief.
select
    part,
    topic, -- The topic
    day, -- The day briefed
    rank, -- Its place in the brief, from 1
    tier, -- main or adjacent
    title, -- Its title
    arxiv_ids, -- Its papers, if any
    stars, -- The highest rating it got
    score, -- The ranking score
    [point.text for point in points] as points, -- Its key points
    producers, -- Who told it
    sections -- Where it belongs in the living document, best first
from (select part, topic, day, unnest(brief.increments, max_depth := 2) from new_latest_parts)

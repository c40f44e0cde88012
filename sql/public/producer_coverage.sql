-- One row for each producer seen or expected in each latest brief.
select
    part,
    topic, -- The topic
    day, -- The day briefed
    producer, -- A producer, or an expect entry under its own name
    notes, -- Its notes in the window, without empty stubs
    empty, -- Its empty stubs
    share, -- Its share of the window's notes, from 0 to 1
    on_topic_items, -- Its items that are on topic
    absent_days -- The run of days without a note or stub, up to this one
from (select part, topic, day, unnest(brief.coverage, max_depth := 2) from new_latest_parts)

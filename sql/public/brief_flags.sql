-- One row for each flag in each latest brief.
select
    part,
    topic, -- The topic
    day, -- The day briefed
    kind, -- conflict, arithmetic, caveat, identity or unsourced
    subject, -- The story in doubt
    arxiv_id, -- Its paper, if it has one
    risk, -- high, medium or low
    message, -- What to verify, in the brief's language
    evidence -- A list of path, line and quote
from (select part, topic, day, unnest(brief.flags, max_depth := 2) from new_latest_parts)

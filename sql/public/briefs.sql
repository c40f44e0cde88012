-- One row for each revision of each brief.
select
    part,
    topic, -- The topic
    day, -- The day briefed
    revision, -- Counts from 1; the highest is the latest
    run_id, -- The run that made it
    nullif(changes, '') as changes, -- What differs from the revision before
    markdown as text, -- The brief in Markdown
    json -- The brief as JSON
from new_revision_parts

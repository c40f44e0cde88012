-- Grain: one row for each file that a day's brief cites, with the hash of its landed bytes if there are any.

with cited as (
    select day, source_id, state = 'on_topic' as is_quoted from day_sources where state <> 'set_aside'
    union
    select day, source_id, true from story_texts
    union
    select day, unnest(evidence).source_id, true from flags
    union
    select day, baseline.source_id, true from day_headers where baseline is not null
)

select topic, day, source_id, is_quoted, landed.sha256
from cited
cross join settings
left join sources using (source_id)
left join (select sha256 from raw) as landed using (sha256)

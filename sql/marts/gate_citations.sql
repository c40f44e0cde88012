-- Grain: one row for each file that a day's brief cites, with the hash of its landed bytes if there are any.

with cited as (
    select day, source_id from day_sources where state <> 'set_aside'
    union
    select day, source_id from story_texts
    union
    select day, unnest(evidence).source_id from flags
    union
    select day, baseline.source_id from day_headers where baseline is not null
)

select topic, day, source_id, landed.sha256
from cited
cross join settings
left join sources using (source_id)
left join (select sha256 from raw) as landed using (sha256)

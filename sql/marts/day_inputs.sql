-- Grain: one row for each day of the calendar, with fingerprints of what its brief is made from.
-- `own_inputs` covers the day's files and documents, `all_inputs` also those of every earlier day.
-- Neither involves the program, so an upgrade alone makes no day look changed.

with inputs as (
    select day, path || sha256 as input from dated_notes join sources using (source_id)
    union all
    select day, path || 'set aside' from set_aside where line is null and day is not null
    union all
    select day, sha256 || epoch(version_at) || is_too_new from baselines
    union all
    select day, sha256 || epoch(version_at) from queue_versions
),

own as (
    select day, bit_xor(md5_number_upper(day || input)) as digest from inputs group by day
),

running as (
    select
        day,
        coalesce(digest, 0) as digest,
        bit_xor(if(day in (select day from dated_notes), coalesce(digest, 0), 0)) over (order by day) as so_far
    from windows
    left join own using (day)
)

select day, digest::varchar as own_inputs, concat(digest, '/', so_far) as all_inputs
from running
semi join calendar using (day)

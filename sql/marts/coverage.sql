-- Grain: one row for each day and each producer that was seen or is expected.
-- An `expect` entry is a producer, or producer/part of a file name.

with notes as (
    select * from dated_notes where kind = 'note'
),

entries as (
    select distinct unnest(expect) as entry from settings
),

deliveries as (
    select producer as entry, day, note_id, is_empty from notes
    union all
    select entry, day, note_id, is_empty
    from entries
    join notes on producer = split_part(entry, '/', 1)
    where contains(entry, '/') and contains(lower(parse_filename(path)), lower(substr(entry, length(producer) + 2)))
),

on_topic as (
    select note_id, count(*) as items from day_items where kind <> 'frame' group by note_id
),

delivered as (
    select
        entry,
        day,
        count(*) filter (not is_empty) as notes,
        count(*) filter (is_empty) as empty,
        coalesce(sum(items), 0)::integer as on_topic_items
    from deliveries
    left join on_topic using (note_id)
    group by all
),

listed as (
    select day, entry from days cross join entries
    union
    select day, entry from delivered semi join days using (day)
),

totals as (
    select day, count(*) filter (not is_empty) as total from notes group by day
),

counted as (
    select
        listed.day,
        listed.entry as producer,
        if(latest.day = listed.day, latest.notes, 0) as notes,
        if(latest.day = listed.day, latest.empty, 0) as empty,
        if(latest.day = listed.day, latest.on_topic_items, 0) as on_topic_items,
        greatest(listed.day - coalesce(latest.day, (select min(day) from notes) - 1, listed.day), 0) as absent_days
    from listed
    asof left join delivered as latest on latest.entry = listed.entry and listed.day >= latest.day
)

select
    counted.*,
    if(total > 0, round(notes / total, 4), 0) as share,
    coalesce(notes * 2 > total and not contains(producer, '/'), false) as is_concentrated,
    row_number() over (partition by day order by notes desc, producer) as position
from counted
left join totals using (day)

-- Grain: one row for each file that could not be read, and each extracted row that failed its schema.

with current_files as (
    select * from files where moved_to is null and not is_forgotten
),

unread as (
    select
        path,
        producer,
        coalesce(path_day, day_of(modified_at)) as day,
        null::integer as line,
        coalesce(current_files.problem, readings.problem, if(path_day is null, date_problem, null)) as reason
    from current_files
    left join readings using (source_id)
    where gone_load_id is null or path_day is not null
),

rejected as (
    select coalesce(dated_notes.path, rejected_rows.path) as path, producer, day, line, reason
    from rejected_rows
    left join dated_notes using (source_id)
)

select * from unread where reason is not null
union all
select * from rejected where path is not null

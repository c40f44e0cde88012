-- Grain: one row for each note or card that counts, at its newest readable version.

with newest as (
    select path, arg_max(source_id, load_id) as source_id
    from note_versions
    join readings using (source_id)
    where problem is null
    group by path
),

stated as (
    select
        files.* exclude (source_id),
        readings.* exclude (problem),
        coalesce(path_day, stated_day) as own_day,
        moment_of(coalesce(clock_day, own_day), clock, clock_offset) as stated_at
    from files
    join newest using (path)
    join readings on readings.source_id = newest.source_id
    where moved_to is null and not is_forgotten and (path_day is not null or date_problem is null)
),

timed as (
    select
        *,
        case
            when path_clock is not null then moment_of(path_day, path_clock, path_offset)
            when own_day is null then modified_at
            when stated_at::date = own_day or (path_day is null and coalesce(clock_day, own_day) = own_day) then stated_at
        end as noted_at
    from stated
)

select
    row_number() over (order by path)::integer as note_id, -- sorts as the path does
    path,
    kind,
    producer,
    source_id,
    coalesce(day_of(noted_at), own_day) as day,
    noted_at,
    is_empty,
    language,
    line_count,
    warning
from timed

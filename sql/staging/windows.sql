-- Grain: one row for each day that has notes or may be briefed.
-- `baseline_at` is the first note's time, or the opening if there is no note or one has no time.

with all_days as (
    select day from calendar
    union
    select day from dated_notes
),

first_notes as (
    select day, if(bool_and(noted_at is not null), min(noted_at), null) as first_note_at
    from dated_notes
    where kind = 'note'
    group by day
)

select
    day,
    cutoff_at(day - 1) as opens_at,
    cutoff_at(day) as closes_at,
    coalesce(first_note_at, opens_at) as baseline_at
from all_days
left join first_notes using (day)

-- What went wrong in reading the notes from source `$first` on.

select
    path,
    coalesce('set aside: ' || coalesce(readings.problem, if(path_day is null, date_problem, null)), warning) as message
from files
join readings using (source_id)
where source_id >= $first and gone_load_id is null and not is_forgotten and message is not null
order by path

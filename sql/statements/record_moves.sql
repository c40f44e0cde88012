-- A path that is gone has moved if the same producer's same bytes arrived later under another path.
-- Dated notes that once stood side by side, and dated stubs, are repeats: clearing one out is no move.

create or replace temp table moves as
with candidates as (
    select old.path as old_path, new.path as new_path, old.modified_at, old.is_forgotten
    from files as old
    join files as new
        on new.source_id = old.source_id and new.kind = old.kind and new.producer is not distinct from old.producer
    left join readings on readings.source_id = old.source_id
    where old.gone_load_id is not null and old.moved_to is null and new.gone_load_id is null
        and new.first_load_id > old.first_load_id
        and not coalesce(
            old.path_day <> new.path_day and (readings.is_empty or new.first_load_id < old.gone_load_id), false
        )
        and new.path not in (select moved_to from files where moved_to is not null and gone_load_id >= old.gone_load_id)
)

select * from candidates
qualify dense_rank() over (partition by new_path order by old_path) = dense_rank() over (partition by old_path order by new_path);

update files set moved_to = new_path from moves where path = old_path;

update files
set modified_at = moves.modified_at, is_forgotten = files.is_forgotten or moves.is_forgotten
from moves
where path = new_path;

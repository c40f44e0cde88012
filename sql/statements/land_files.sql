-- Records one load of new and changed files, from the table `arrived`.

insert into note_versions
select arrived.path, arrived.source_id, $load
from arrived
left join files using (path)
where arrived.source_id is not null and arrived.source_id is distinct from files.source_id;

update files
set
    signature = arrived.signature,
    problem = arrived.problem,
    source_id = coalesce(arrived.source_id, files.source_id),
    first_load_id = if(gone_load_id is null, first_load_id, $load),
    gone_load_id = null,
    moved_to = null
from arrived
where files.path = arrived.path;

insert into files by name
select *, $load as first_load_id from arrived anti join files using (path);

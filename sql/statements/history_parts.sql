-- History is kept up to date part by part: a part is one version of a note, or one revision of a brief.
-- `new_…` are the parts to add, and `old_…` those to take out.

create table if not exists history.store.parts (kind varchar, part ubigint);

create temp table note_parts as
select *, md5_number_upper(concat_ws('/', path, source_id, day, epoch(noted_at))) as part from dated_notes;

create temp table current_parts as
select 'note' as kind, part from note_parts
union all select 'revision', brief_id from briefs
union all select 'latest', brief_id from brief_days;

create temp table added_parts as from current_parts except from history.store.parts;
create temp table removed_parts as from history.store.parts except from current_parts;

create temp table new_note_parts as from note_parts where part in (from added_parts select part where kind = 'note');

create temp view new_revision_parts as
select brief_id as part, * exclude (html) from briefs
where brief_id in (from added_parts select part::integer where kind = 'revision');

create temp table new_latest_parts as
select part, topic, day, from_json(json, '{
    "net_new": [{"arxiv_id": "varchar", "title": "varchar", "stars": "double", "producers": ["varchar"],
        "sections": ["varchar"], "subject": "varchar"}],
    "carried_over": [{"arxiv_id": "varchar", "title": "varchar", "stars": "double", "producers": ["varchar"], "reason": "varchar"}],
    "increments": [{"rank": "integer", "tier": "varchar", "title": "varchar", "arxiv_ids": ["varchar"], "stars": "double",
        "score": "double", "producers": ["varchar"], "sections": ["varchar"], "points": [{"text": "varchar"}]}],
    "flags": [{"kind": "varchar", "subject": "varchar", "risk": "varchar", "message": "varchar", "arxiv_id": "varchar",
        "evidence": [{"path": "varchar", "line": "integer", "quote": "varchar"}]}],
    "coverage": [{"producer": "varchar", "notes": "integer", "empty": "integer", "share": "double",
        "on_topic_items": "integer", "absent_days": "integer"}]
}') as brief
from new_revision_parts
where part in (from added_parts select part where kind = 'latest');

create temp view old_note_parts as from removed_parts select part where kind = 'note';
create temp view old_revision_parts as from removed_parts select part where kind = 'revision';
create temp view old_latest_parts as from removed_parts select part where kind = 'latest';

delete from history.store.parts where (kind, part) in (from removed_parts select (kind, part));
insert into history.store.parts from added_parts;

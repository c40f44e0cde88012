-- Grain: one row for each well-formed id in each on-topic item.

select day, note_id, producer, source_id, item_no, line, arxiv_id, is_subject, name_key
from topic_items
join mentions using (source_id, item_no)
where not is_malformed

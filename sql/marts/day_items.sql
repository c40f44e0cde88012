-- Grain: one row for each on-topic item of the days briefed now.

select topic_items.*, path, items.* exclude (source_id, item_no, headings, text, layout)
from topic_items
semi join days using (day)
join dated_notes using (note_id)
join items on items.source_id = topic_items.source_id and items.item_no = topic_items.item_no

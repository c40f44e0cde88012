-- Grain: one row for each on-topic item of each note, up to the last day briefed.

select day, note_id, producer, source_id, item_no, fit
from dated_notes
join day_keywords using (day)
join matched_items using (keywords_key, source_id)
where not is_empty

-- One row for each item of each note, on topic or not.
select
    part,
    path, -- The file, from the workspace
    producer, -- Who wrote it; null for a paper card
    day, -- The day whose window holds it
    item_no, -- Its number within the note
    line, -- Its first line
    items.kind, -- file, section, entry, row, part, paragraph, or frame for the lines around other items
    title, -- Its title, without numbering, emoji or stars
    arxiv_id, -- The paper it is about, if it gives one
    url, -- The page it is about, if it gives one
    list_filter(split(headings, chr(10)), lambda heading: heading <> '') as headings, -- The headings above it
    stars, -- The producer's rating, from 0 to 5
    text -- Its visible text
from new_note_parts
join items using (source_id)

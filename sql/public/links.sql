-- One row for each web address in each item.
select
    part,
    path, -- The file, from the workspace
    producer, -- Who wrote it; null for a paper card
    day, -- The day whose window holds it
    item_no, -- The item, as in the items view
    line, -- The line
    url, -- The address as written
    url_key as canonical_url -- The address without scheme, tracking parameters or fragment
from new_note_parts
join links using (source_id)

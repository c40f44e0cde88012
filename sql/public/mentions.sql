-- One row for each well-formed arXiv id in each item.
select
    part,
    path, -- The file, from the workspace
    producer, -- Who wrote it; null for a paper card
    day, -- The day whose window holds it
    item_no, -- The item, as in the items view
    line, -- The line that has the id
    arxiv_id, -- The id, without version
    is_subject, -- Whether the item is about the paper, as opposed to citing it
    nullif(name, '') as title, -- The name or title it has there
    quote, -- The words that introduce it
    nullif(gist, '') as gist -- The first thing that the item says about it
from new_note_parts
join mentions using (source_id)
where not is_malformed

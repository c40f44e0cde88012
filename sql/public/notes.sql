-- One row for each note and paper card that counts, at its newest version. Forgotten notes are left out.
select
    part,
    path, -- The file, from the workspace
    producer, -- Who wrote it; null for a paper card
    day, -- The day whose window holds it
    kind, -- note or card
    noted_at, -- When it was written; null if it gives a date only
    is_empty, -- Whether it is a stub such as "no papers today"
    language, -- zh or en
    line_count, -- Its length in lines
    sha256, -- The hash of its bytes
    warning -- What was lost in reading it, if anything
from new_note_parts
join sources using (source_id)

-- One row for each file or row that was set aside.
select
    path, -- The file, from the workspace
    producer, -- Who wrote it, if it is a note
    day, -- The day in its path, else the day it was last modified
    line, -- The line, if only one row of the file was set aside
    reason -- The cause
from (from set_aside union all by name from document_problems)

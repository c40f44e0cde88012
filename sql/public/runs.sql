-- One row for each run. A run that publishes nothing appears with the next one that does.
select
    run_id, -- Its number
    command, -- run, backfill or scheduled
    started_at, -- When it got the lock
    finished_at, -- When its briefs were archived; null if it was killed
    outcome, -- succeeded, failed or interrupted
    first_day, -- The first day asked for
    last_day, -- The last day asked for
    notes_landed, -- How many new or edited notes and cards it found
    briefs_written, -- How many revisions it made
    message -- Why it failed
from runs

-- One row for each expectation on each day, from the last time that the day went through the gate.
select
    topic, -- The topic
    day, -- The day briefed
    expectation, -- What was expected
    severity, -- block if a miss stops publication, else warn
    is_met, -- Whether it held
    run_id -- The run that checked it
from validations
qualify run_id = max(run_id) over (partition by topic, day)

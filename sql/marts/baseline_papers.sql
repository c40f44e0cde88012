-- Grain: one row for each paper cited by each version of the living document that is a baseline now.

with in_use as (
    select distinct source_id from baselines semi join days using (day)
)

select source_id, arxiv_id, line, name, name_key
from mentions
semi join in_use using (source_id)

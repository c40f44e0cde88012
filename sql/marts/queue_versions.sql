-- Grain: one row for each day that has a work queue: the version that stood at the window's close.

with versions as (
    select readable_versions.* from readable_versions join settings on path = work_queue
)

select day, path, source_id, sha256, version_at
from windows
asof join versions on closes_at > version_at

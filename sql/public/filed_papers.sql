-- One row for each paper that a topic's living document has ever cited.
with versions as (
    select topic, path, source_id, version_at, version_at = max(version_at) over (partition by topic) as is_newest
    from topic_documents
    join readable_versions using (path)
)

select
    topic, -- The topic
    arxiv_id, -- The id, without version
    path, -- The living document
    min(version_at) as filed_at, -- The time of the oldest known version that cites it
    min(line) filter (is_newest) as line -- Its line in the newest version; null if it has been removed
from versions
join mentions using (source_id)
group by all

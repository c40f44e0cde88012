-- Grain: one row for each moment at which a living document or the work queue got a readable version.

select path, source_id, sha256, label, version_at, line_count, language, keywords
from document_versions
join readings using (source_id)
join sources using (source_id)
where problem is null
qualify version_no = max(version_no) over (partition by path, version_at)

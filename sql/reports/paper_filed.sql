-- Where the papers stand in the living documents now.
select arxiv_id, topic, path, line, strftime(filed_at, '%Y-%m-%d %H:%M') as filed_at
from filed_papers
where if(
    $papers is null, arxiv_id in (from brief_papers select arxiv_id), list_contains($papers::varchar[], arxiv_id)
) and line is not null
order by topic

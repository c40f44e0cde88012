-- Every brief that lists the papers, with the set and the reason.
select arxiv_id, topic, day, status, reason, title, min(day) over (partition by topic, arxiv_id) as first_briefed
from brief_papers
where if(
    $papers is null, arxiv_id in (from brief_papers select arxiv_id), list_contains($papers::varchar[], arxiv_id)
)
order by day, topic

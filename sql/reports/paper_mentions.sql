-- Every note that wrote of the papers, oldest first.
select
    mentions.arxiv_id, mentions.day, strftime(noted_at, '%H:%M') as time, mentions.producer, path, mentions.line,
    is_subject, mentions.title, coalesce(gist, quote) as quote
from mentions
join notes using (path)
where if(
    $papers is null, mentions.arxiv_id in (from brief_papers select arxiv_id),
    list_contains($papers::varchar[], mentions.arxiv_id)
)
order by mentions.day, noted_at nulls first, path, mentions.line

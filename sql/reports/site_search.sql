-- What the site's search looks through: every increment with its key points, and every paper briefed.
select 'increment' as kind, topic, day::varchar as day, rank::varchar as key, title, array_to_string(arxiv_ids || points, ' ') as text
from brief_increments
union all
select 'paper', arg_min(topic, (day, topic)), min(day)::varchar, arxiv_id, arg_min(title, (day, topic)),
    arxiv_id || ' ' || coalesce(arg_min(subject, (day, topic)), '')
from brief_papers
group by arxiv_id
order by day desc, kind, topic, key

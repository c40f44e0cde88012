-- How far each topic has been briefed.
select topic, min(day) as first_day, max(day) as last_day, count(distinct day) as days
from briefs
where list_contains($topics, topic)
group by topic
order by topic

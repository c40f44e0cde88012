-- Who was absent on each topic's latest day.
select topic, producer, day, absent_days
from producer_coverage
where list_contains($topics, topic)
qualify day = max(day) over (partition by topic) and absent_days > 0
order by topic, absent_days desc, producer

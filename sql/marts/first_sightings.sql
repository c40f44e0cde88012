-- Grain: one row for each paper that was ever on topic, whether or not that day was briefed.

select arxiv_id, min(day) as first_day from topic_mentions group by arxiv_id

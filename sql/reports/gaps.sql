-- Runs of days without a brief, from each topic's first brief to the last window that has closed.
with briefed as (
    select distinct topic, day from briefs where list_contains($topics, topic)
),

following as (
    select topic, day + 1 as first_day, lead(day, 1, $last_closed + 1) over (partition by topic order by day) - 1 as last_day
    from briefed
)

select *, last_day - first_day + 1 as days from following where first_day <= last_day order by all

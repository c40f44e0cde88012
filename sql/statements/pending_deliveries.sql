-- What is waiting to be sent, oldest first.

with ledger as (
    select *, bool_or(state = 'sent') over (partition by channel, topic, day) as was_sent_before from deliveries
)

select channel, topic, day, revision, parts_sent, was_sent_before, changes, json
from ledger
join briefs using (topic, day, revision)
where state = 'pending'
order by day, topic, channel

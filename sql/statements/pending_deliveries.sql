-- What is waiting to be sent, oldest first, beside the revision that the channel last got.

with ledger as (
    select *, max(revision) filter (state = 'sent') over (partition by channel, topic, day) as last_sent
    from deliveries
    qualify state = 'pending'
)

select channel, ledger.topic, ledger.day, ledger.revision, parts_sent, due.json, earlier.json as last_sent_json
from ledger
join briefs as due using (topic, day, revision)
left join briefs as earlier on (earlier.topic, earlier.day, earlier.revision) = (ledger.topic, ledger.day, last_sent)
order by ledger.day, ledger.topic, channel

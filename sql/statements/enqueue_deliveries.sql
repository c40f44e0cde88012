-- Queues the latest revision of each day that is due on one channel. It replaces an older one that is still pending.

create or replace temp table due as
select getvariable('channel') as channel, topic, day, revision
from brief_days
join briefs using (brief_id, topic, day, revision)
join runs using (run_id)
where list_contains(getvariable('topics'), topic) and (
    list_contains(getvariable('days'), day)
    or (runs.command <> 'backfill' and (topic, day) in (from deliveries select (topic, day) where channel = getvariable('channel')))
);

update deliveries set state = 'replaced'
from due
where (deliveries.channel, deliveries.topic, deliveries.day) = (due.channel, due.topic, due.day)
    and deliveries.revision < due.revision and state = 'pending';

insert into deliveries
select *, 'pending', 0, 0, null, now() from due anti join deliveries using (channel, topic, day, revision);

-- Grain: one row for each claim that bears on a day's story: from that day, an earlier day or the baseline.
-- Other models know a claim by its `rowid`.

with tellers as (
    select day, story_key, 'today' as origin, day as told_on, path, producer, source_id, item_no, name_key
    from story_items
    where figures > 0
    union all
    -- An item with no paper of its own may still be quoting one that its note cites.
    select story_items.day, 'arxiv:' || cited.arxiv_id, 'bystander', story_items.day, path, story_items.producer,
        story_items.source_id, story_items.item_no, null
    from story_items
    join (select note_id, min(arxiv_id) as arxiv_id from topic_mentions group by all having count(distinct arxiv_id) = 1)
        as cited using (note_id)
    where story_items.arxiv_id is null and figures > 0
    union all
    select earlier_items.day, story_key, 'earlier', told_on, path, earlier_items.producer, earlier_items.source_id,
        item_no, null
    from earlier_items
    join dated_notes using (note_id)
    where (earlier_items.day, story_key) in (select (day, story_key) from story_items where figures > 0)
    -- Of a producer that returns to a story daily, its first word and its latest two are enough.
    window voice as (partition by earlier_items.day, story_key, earlier_items.producer)
    qualify told_on = min(told_on) over voice or dense_rank() over (voice order by told_on desc) <= 2
    union all
    select distinct day, story_key, 'baseline', null, baselines.path, null, items.source_id, items.item_no, null
    from baselines
    join items using (source_id)
    join (select distinct day, story_key, name_key from story_items) as told using (day)
    where story_key = 'arxiv:' || items.arxiv_id or (items.arxiv_id is null and items.name_key = told.name_key)
),

own_names as (
    select day, story_key, list(distinct name_key) filter (name_key is not null) as names from tellers group by all
)

select
    tellers.* exclude (name_key),
    claims.* exclude (source_id, item_no)
        replace ([name for name in setup if not list_contains(coalesce(names, []), name)] as setup),
    {value_low: value_low, value_high: value_high, value_error: value_error, qualifier: qualifier} as figure
from tellers
join own_names using (day, story_key)
join claims using (source_id, item_no)

-- Grain: one row for each of a day's stories and each on-topic item of an earlier day that told it too.

with story_keys as (
    select distinct day, story_key, story_key as key from story_items where story_key not like 'item:%'
    union
    select day, story_key, 'title:' || title_key
    from story_items
    where story_key not like 'item:%' and is_titled and (length(title_key) > 12 or title_key = name_key)
),

told as (
    select
        day,
        note_id,
        producer,
        source_id,
        item_no,
        unnest(if(
            arxiv_id is null,
            ['url:' || url_key, if(is_titled and not is_aside, 'title:' || title_key, null)],
            ['arxiv:' || arxiv_id]
        )) as key
    from topic_items
    join items using (source_id, item_no)
    where kind <> 'frame'
)

select distinct story_keys.day, story_key, told.day as told_on, note_id, producer, source_id, item_no
from story_keys
join told using (key)
where told.day < story_keys.day

-- Grain: one row for each item that gives no id, but whose name, title or link belongs to exactly one paper.
-- The same day decides first, then earlier days and the baseline. A name that two papers share decides nothing.

with unnamed as (
    select day, note_id, item_no, url_key, unnest(list_distinct([name_key, title_key, url_key])) as key
    from day_items
    where arxiv_id is null and kind <> 'frame' and (is_titled or url_key is not null or name_key is not null)
),

same_day as (
    select day, arxiv_id, unnest([name_key, if(length(title_key) > 8, title_key, null), url_key]) as key
    from day_items
    where arxiv_id is not null
    union
    select day, arxiv_id, name_key from topic_mentions semi join days using (day)
),

earlier as (
    select name_key as key, arxiv_id, min(day) as day from topic_mentions where name_key is not null group by all
),

candidates as (
    select day, note_id, item_no, arxiv_id, 1 as precedence from unnamed join same_day using (day, key)
    union all
    select unnamed.day, note_id, item_no, arxiv_id, 2
    from unnamed
    join earlier using (key)
    where earlier.day < unnamed.day and url_key is null
    union all
    select day, note_id, item_no, arxiv_id, 2
    from unnamed
    join baselines using (day)
    join baseline_papers on baseline_papers.source_id = baselines.source_id and name_key = key
    where url_key is null
),

nearest as (
    select * from candidates qualify precedence = min(precedence) over (partition by note_id, item_no)
)

select note_id, item_no, min(arxiv_id) as arxiv_id from nearest group by all having count(distinct arxiv_id) = 1

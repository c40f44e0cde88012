-- Grain: one row for each item behind an increment or a net-new paper. The fullest ones bring their text.

with wanted as (
    select day, story_key from increments
    union
    select day, 'arxiv:' || arxiv_id from day_papers where status = 'net_new'
),

told as (
    select day, story_key, note_id, path, producer, source_id, item_no, is_aside, prose_width
    from story_items
    semi join wanted using (day, story_key)
),
-- A producer's translation of an item may lack the keyword, and is still the better one to quote.
translated as (
    select day, 'arxiv:' || arxiv_id as story_key, note_id, path, producer, source_id, item_no, is_aside, prose_width
    from dated_notes
    semi join days using (day)
    join items using (source_id)
    where (day, 'arxiv:' || arxiv_id, producer) in (from told select (day, story_key, producer))
        and (day, 'arxiv:' || arxiv_id, language) not in (
            from told join dated_notes using (day, note_id) select (day, story_key, language)
        )
),
ordered as (
    select
        *,
        row_number() over (partition by day, story_key order by is_aside, prose_width desc, note_id, item_no) as fullness,
        row_number() over (partition by day, story_key, producer order by is_aside, prose_width desc, note_id, item_no) as turn
    from (from told union all from translated)
)

select
    day, story_key, path, producer, source_id, line, title, url, is_titled, ordered.is_aside,
    if(turn = 1 or (turn <= 3 and ordered.prose_width < 2000), text, null) as text,
    if(turn = 1 or (turn <= 3 and ordered.prose_width < 2000), layout, null) as layout,
    row_number() over (partition by day order by story_key, fullness) as position
from ordered
join items using (source_id, item_no)

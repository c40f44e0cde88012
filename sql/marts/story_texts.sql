-- Grain: one row for each item behind an increment or a net-new paper. The fullest ones bring their text.

with wanted as (
    select day, story_key from increments
    union
    select day, 'arxiv:' || arxiv_id from day_papers where status = 'net_new'
),

ordered as (
    select
        story_items.*,
        row_number() over (partition by day, story_key order by is_aside, prose_width desc, note_id, item_no) as fullness,
        row_number() over (partition by day, story_key, producer order by is_aside, prose_width desc, note_id, item_no) as turn
    from story_items
    semi join wanted using (day, story_key)
)

select
    day, story_key, path, producer, source_id, ordered.line, ordered.title, ordered.url, ordered.is_titled, ordered.is_aside,
    if(turn = 1 or (turn <= 3 and ordered.prose_width < 2000), text, null) as text,
    if(turn = 1 or (turn <= 3 and ordered.prose_width < 2000), layout, null) as layout,
    row_number() over (partition by day order by story_key, fullness) as position
from ordered
join items using (source_id, item_no)

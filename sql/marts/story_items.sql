-- Grain: one row for each on-topic item, with the story that it tells.
-- A story is known by its paper, else its link, else the story that its title repeats, else its own title.

with anchored as (
    select
        day_items.* replace (coalesce(day_items.arxiv_id, item_papers.arxiv_id) as arxiv_id),
        coalesce(
            'arxiv:' || coalesce(day_items.arxiv_id, item_papers.arxiv_id),
            -- An address on three items of one note is their common source, not their subject.
            if(count(*) over (partition by note_id, url_key) < 3, 'url:' || url_key, null)
        ) as anchor
    from day_items
    left join item_papers using (note_id, item_no)
),

titled as (
    select *, title_words(title) as words from anchored where kind <> 'frame' and (is_titled or name_key is not null)
),

-- A longer note is a catalogue, in which titles are alike by chance.
digests as (
    select * from titled qualify count(*) over (partition by note_id) <= 300
),

same_title as (
    select loose.note_id, loose.item_no, fixed.anchor, 1.0 as likeness
    from titled as loose
    join titled as fixed using (day, title_key)
    where loose.anchor is null and fixed.anchor like 'url:%' and title_key <> ''
    union all
    select loose.note_id, loose.item_no, fixed.anchor, 0.9
    from titled as loose
    join titled as fixed using (day, name_key)
    where loose.anchor is null and fixed.anchor like 'url:%' and name_key in (loose.title_key, fixed.title_key)
    union all
    -- A digest's "top stories" retell entries further down, under a reworded title.
    select loose.note_id, loose.item_no, fixed.anchor,
        len(list_intersect(loose.words, fixed.words)) / greatest(least(len(loose.words), len(fixed.words)), 5) as likeness
    from digests as loose
    join digests as fixed using (note_id)
    where loose.anchor is null and fixed.anchor is not null and loose.stars is null and likeness >= 0.5
),

retold as (
    select note_id, item_no, first(anchor order by likeness desc, anchor) as retells from same_title group by all
),

keyed as (
    select
        anchored.* exclude (anchor),
        coalesce(
            anchor,
            retells,
            if(is_titled and title_key <> '' and kind <> 'frame', 'title:' || title_key, null),
            concat('item:', path, ':', item_no)
        ) as story_key
    from anchored
    left join retold using (note_id, item_no)
)

select * replace (if(story_key like 'arxiv:%', substr(story_key, 7), null) as arxiv_id) from keyed

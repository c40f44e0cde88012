-- Grain: one row for each story of each day, with what its ranking needs.

with citing_notes as (
    select distinct source_id from items semi join day_items using (source_id) where arxiv_id is not null or url is not null
),

gathered as (
    select
        day,
        story_key,
        any_value(arxiv_id) as arxiv_id,
        first(title order by is_aside, is_titled desc, url_key is null, prose_width desc, note_id, item_no) as title,
        first(url order by prose_width desc, note_id, item_no) filter (url is not null) as url,
        max(stars) as stars,
        list_sort(list_distinct(list(producer))) as producers,
        max(fit) as fit,
        max(figures) as figures,
        max(prose_width) filter (not is_aside) as prose_width,
        bool_or(is_titled and kind in ('file', 'section', 'entry', 'paragraph')) as is_titled,
        bool_or(kind <> 'frame' and not is_aside and (title <> '' or arxiv_id is not null)) as is_told,
        bool_and(source_id in (from citing_notes)) as is_among_cited,
        min((note_id, item_no)) as place
    from story_items
    group by all
),

history as (
    select day, story_key, min(told_on) as told_on, list(distinct producer) as earlier_producers
    from earlier_items
    group by all
),

linked_by_baseline as (
    select day, story_key
    from gathered
    join baselines using (day)
    semi join links on links.source_id = baselines.source_id and url_key = substr(story_key, 5)
    where story_key like 'url:%'
)

select
    gathered.* replace (
        coalesce(nullif(best.name, ''), nullif(title, ''), gathered.arxiv_id, '') as title,
        coalesce(prose_width, 0) as prose_width
    ),
    if(gathered.arxiv_id is null, history.told_on, if(first_day < gathered.day, first_day, null)) as first_told_on,
    baseline_papers.arxiv_id is not null or linked_by_baseline.story_key is not null as is_filed,
    first_told_on is null and not is_filed as is_fresh,
    not list_has_all(coalesce(earlier_producers, []), gathered.producers) as has_new_voice,
    paper_titles.arxiv_id is not null as is_listed
from gathered
left join history using (day, story_key)
left join linked_by_baseline using (day, story_key)
left join paper_titles using (day, arxiv_id)
left join first_sightings using (arxiv_id)
left join baselines using (day)
left join baseline_papers
    on baseline_papers.source_id = baselines.source_id and baseline_papers.arxiv_id = gathered.arxiv_id

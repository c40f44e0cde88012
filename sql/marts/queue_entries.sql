-- Grain: one row for each entry of each day's work queue. It waits until it is filed or marked as done.

with entries as (
    select
        day, path, queue_versions.source_id, items.line, items.title, items.arxiv_id, items.item_no,
        regexp_extract(headings, '[^\n]*$') as list,
        regexp_matches(lower(text), done_pattern) as is_done
    from queue_versions
    semi join days using (day)
    join items using (source_id)
    cross join settings
    where items.kind in ('entry', 'row', 'part') or (items.kind <> 'frame' and (items.arxiv_id is not null or url is not null))
)

select
    entries.* exclude (item_no, is_done),
    entries.arxiv_id is not null and filed.arxiv_id is null and coalesce(first_day >= day, true) as is_net_new,
    filed.arxiv_id is null and not is_done as is_waiting,
    item_no as position
from entries
left join first_sightings using (arxiv_id)
left join baselines using (day)
left join baseline_papers as filed on filed.source_id = baselines.source_id and filed.arxiv_id = entries.arxiv_id

-- Grain: one row for each day briefed: its window, its documents, and its counts, taken apart from the lists.

with note_counts as (
    select day, count(*) filter (kind = 'note' and not is_empty) as notes,
        count(*) filter (language = 'zh') * 2 > count(*) as is_mostly_chinese
    from dated_notes
    group by day
),

paper_counts as (
    select day, count(distinct arxiv_id) as papers from topic_mentions group by day
),

usual as (
    select days.day, median(notes) as usual_notes
    from days
    join note_counts on note_counts.day between days.day - 14 and days.day - 1
    group by days.day
    having count(*) >= 3
)

select
    day,
    local_time(opens_at) as opens_at,
    local_time(closes_at) as closes_at,
    coalesce(settings.language, baselines.language, if(is_mostly_chinese, 'zh', 'en')) as language,
    if(baselines.path is null, null, {
        path: baselines.path,
        source_id: baselines.source_id,
        version: coalesce(nullif(label, ''), left(baselines.sha256, 8)),
        time: local_time(baselines.version_at),
        lines: line_count,
        is_too_new: is_too_new
    }) as baseline,
    if(queue_versions.path is null, null, {path: queue_versions.path, time: local_time(queue_versions.version_at)}) as queue,
    coalesce(notes, 0) as notes,
    coalesce(papers, 0) as papers,
    usual_notes,
    own_inputs,
    all_inputs,
    1 as position
from days
cross join settings
join windows using (day)
join day_inputs using (day)
left join baselines using (day)
left join queue_versions using (day)
left join note_counts using (day)
left join paper_counts using (day)
left join usual using (day)

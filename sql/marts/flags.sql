-- Grain: one row for each flag of each day, the most serious first.

with raised as (
    select * from conflict_flags
    union all select * from arithmetic_flags
    union all select * from caveat_flags
    union all select * from identity_flags
    union all select * from unsourced_flags
)

select
    raised.*,
    coalesce(nullif(stories.title, ''), nullif(best.name, ''), nullif(evidence[1].value, ''), evidence[1].path) as subject,
    rank,
    row_number() over (
        partition by raised.day
        order by
            list_position(['high', 'medium', 'low'], risk),
            list_position(['conflict', 'arithmetic', 'identity', 'unsourced', 'caveat'], kind),
            rank nulls last,
            evidence[1].path,
            evidence[1].line,
            cause,
            detail::varchar,
            evidence[1].value,
            story_key
    ) as position
from raised
left join stories using (day, story_key)
left join increments using (day, story_key)
left join paper_titles on paper_titles.day = raised.day and 'arxiv:' || paper_titles.arxiv_id = story_key

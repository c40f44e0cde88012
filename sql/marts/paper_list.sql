-- Grain: one row for each paper of each day, as the brief lists it.

select
    day_papers.*,
    coalesce(nullif(best.name, ''), baseline_name) as title,
    best.quote,
    best.path,
    best.line,
    best.producer,
    stories.stars,
    list_sort(list_distinct(paper_titles.producers || coalesce(stories.producers, []))) as producers,
    row_number() over (
        partition by day order by rank nulls last, story_scores.standing nulls last, stories.stars desc nulls last, arxiv_id
    ) as position
from day_papers
join paper_titles using (day, arxiv_id)
left join stories using (day, arxiv_id)
left join story_scores using (day, arxiv_id)
left join increments using (day, arxiv_id)

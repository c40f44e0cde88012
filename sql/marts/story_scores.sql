-- Grain: one row for each story that deserves a place, with its score and the best tier it may reach.
-- Nothing pads a quiet day: a repeat returns only with a new voice, and what is filed does not return.

with judged as (
    select
        stories.*,
        arxiv_id is not null or url is not null or stars is not null as is_anchored,
        novelty_weight * if(is_fresh, if(arxiv_id is not null or url is not null, 1.0, 0.6), 0)
            + rating_weight * coalesce(stars, if(is_anchored, 3.5, 2.5)) / 5
            + producers_weight * least(greatest(len(producers) - 1, 0), 2) / 2
            + fit_weight * fit
            + figures_weight * least(figures, 3) / 3 as score
    from stories
    cross join settings
    where is_told and not is_filed and (is_fresh or has_new_voice)
        and fit >= 0.3 -- one keyword deep in a long text puts a paper in the lists, and no more
        and (is_anchored or not regexp_matches(title, '^20[0-9]{2}[-/.年]')) -- a log entry, not a story
)

select
    * replace (round(score, 3) as score),
    is_fresh and prose_width >= 16 and fit >= 0.4 and coalesce(stars, 5) > 2 and (is_anchored or figures > 0) as may_lead,
    row_number() over (
        partition by day order by is_fresh desc, round(score, 3) desc, figures desc, prose_width desc, place
    ) as standing
from judged
where arxiv_id is not null
    or (is_anchored and prose_width >= 16)
    or (is_titled and prose_width >= 30 and not is_among_cited) -- among cited works, it is comment on them
    or (figures > 0 and prose_width >= 50)

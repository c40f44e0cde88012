-- One row for each paper that was briefed, but is not yet in its topic's living document.
select
    topic, -- The topic
    arxiv_id, -- The id, without version
    arg_min(title, day) as title, -- Its title when first briefed
    min(day) as first_day, -- The first day whose brief lists it
    max(day) as last_day, -- The last such day
    count(*) as days_briefed, -- In how many briefs it is listed
    max(stars) as stars -- The highest rating it got
from history.store.brief_papers
anti join (from history.store.filed_papers where line is not null) using (topic, arxiv_id)
group by all

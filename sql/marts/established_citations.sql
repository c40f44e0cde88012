-- Grain: one row for each paper in the baseline that an increment's items cite.

select distinct
    day, story_key, baseline_papers.arxiv_id, baseline_papers.name, baseline_papers.line, baseline_papers.line as position
from story_items
semi join increments using (day, story_key)
join mentions using (source_id, item_no)
join baselines using (day)
join baseline_papers on baseline_papers.source_id = baselines.source_id and baseline_papers.arxiv_id = mentions.arxiv_id

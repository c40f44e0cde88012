-- Grain: one row for each paper of each day: net-new or carried over, never both.

with written as (
    select distinct day, arxiv_id from topic_mentions semi join days using (day)
),

compared as (
    select
        written.day,
        written.arxiv_id,
        first_day,
        baseline_papers.line as baseline_line,
        baseline_papers.name as baseline_name,
        case
            when baseline_papers.arxiv_id is not null then 'living_doc'
            when first_day < written.day then 'earlier_day'
        end as reason
    from written
    join first_sightings using (arxiv_id)
    left join baselines using (day)
    left join baseline_papers
        on baseline_papers.source_id = baselines.source_id and baseline_papers.arxiv_id = written.arxiv_id
)

select *, if(reason is null, 'net_new', 'carried_over') as status from compared

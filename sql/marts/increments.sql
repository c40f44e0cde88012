-- Grain: one row for each story in each increment. Papers that a producer wrote up as the parts of one entry
-- share the increment of the best of them.

with siblings as (
    select distinct day, story_key, standing, note_id, group_line
    from story_items
    join story_scores using (day, story_key)
    where group_line is not null and may_lead and story_scores.arxiv_id is not null
    qualify count(*) over (partition by note_id, group_line) <= 3
),

leaders as (
    select day, follower.story_key, arg_min(leader.story_key, leader.standing) as leader_key
    from siblings as follower
    join siblings as leader using (day, note_id, group_line)
    where leader.standing < follower.standing
    group by all
),

followers as (
    select * from leaders where (day, leader_key) not in (select (day, story_key) from leaders)
),

tiered as (
    select
        day,
        story_key,
        standing,
        may_lead and row_number() over (partition by day, may_lead order by standing) <= main as is_main
    from story_scores
    anti join followers using (day, story_key)
    cross join settings
),

chosen as (
    select day, story_key as leader_key, is_main, standing
    from tiered
    cross join settings
    qualify is_main or row_number() over (partition by day, is_main order by standing) <= adjacent
),

ranked as (
    select
        day,
        leader_key,
        if(is_main, 'main', 'adjacent') as tier,
        row_number() over (partition by day order by is_main desc, standing) as rank
    from chosen
)

select rank, tier, story_scores.* exclude (place), standing as position
from story_scores
left join followers using (day, story_key)
join ranked on ranked.day = story_scores.day and ranked.leader_key = coalesce(followers.leader_key, story_key)

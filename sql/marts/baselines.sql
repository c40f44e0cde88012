-- Grain: one row for each day, if the topic has a living document: the version that stood at `baseline_at`.
-- If none is that old, the oldest stands in.

with versions as (
    select readable_versions.* from readable_versions join settings on path = living_doc
),

chosen as (
    select
        day,
        coalesce(versions.version_at, (select min(version_at) from versions)) as version_at,
        versions.version_at is null as is_too_new
    from windows
    asof left join versions on baseline_at >= versions.version_at
)

select * from chosen join versions using (version_at)

-- Grain: one row for each day up to the last one briefed, with the keywords in force: configured, else the baseline's.

with chosen as (
    select day, if(len(settings.keywords) > 0, settings.keywords, coalesce(baselines.keywords, ['*'])) as keywords
    from windows
    cross join settings
    left join baselines using (day)
    where day <= (select max(day) from days)
)

select day, keywords, md5_number_upper(keywords::varchar) as keywords_key from chosen

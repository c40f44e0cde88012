-- Grain: one row for each doubt about which paper is meant: a malformed id, an id dated after its note,
-- one id under two unrelated titles, or one name under two ids.

with today as (
    select day, path, producer, source_id, item_no, mentions.arxiv_id, mentions.name_key, name, is_malformed, is_subject,
        is_titled, quote_line as line, quote, day as told_on
    from day_items
    join mentions using (source_id, item_no)
),

named as (
    select * from today where is_subject and not is_malformed and name <> ''
),

earlier as (
    select topic_mentions.day as told_on, path, topic_mentions.producer, mentions.source_id, mentions.item_no,
        mentions.arxiv_id, mentions.name_key, name, quote_line as line, quote
    from topic_mentions
    join dated_notes using (note_id)
    join mentions on (mentions.source_id, mentions.item_no, mentions.arxiv_id)
        = (topic_mentions.source_id, topic_mentions.item_no, topic_mentions.arxiv_id)
    where topic_mentions.is_subject and name <> ''
        and (topic_mentions.arxiv_id in (select arxiv_id from named) or topic_mentions.name_key in (select name_key from named))
    qualify row_number() over (partition by mentions.arxiv_id, name order by told_on, path, mentions.line) = 1
),

-- Of the papers that went by a name before, the latest two are enough to raise the doubt.
namesakes as (
    select day, earlier.arxiv_id, earlier.name
    from (select distinct day, name_key, arxiv_id from named) as ours
    join earlier using (name_key)
    where earlier.told_on < day and earlier.arxiv_id <> ours.arxiv_id
    qualify row_number() over (
        partition by day, name_key, ours.arxiv_id order by earlier.told_on desc, earlier.arxiv_id, earlier.name
    ) <= 2
),

known as (
    select * exclude (is_malformed, is_subject, is_titled) from named
    union all by name
    (
        select named.day, earlier.* from named join earlier using (arxiv_id) where earlier.told_on < named.day
        union
        select day, earlier.* from namesakes join earlier using (arxiv_id, name)
    )
    union all by name
    select day, path, source_id, arxiv_id, name_key, name, line, name as quote
    from baselines
    semi join days using (day)
    join (from baseline_papers where arxiv_id in (from named select arxiv_id) or name_key in (from named select name_key))
        using (source_id)
    where name <> ''
),

renamed as materialized (
    select a.day, a.arxiv_id, a, b
    from named as a
    join known as b using (day, arxiv_id)
    where a.name <> b.name and a.is_titled
),

two_titles as (
    select *
    from renamed
    where latin_letters(a.name) * 1.5 > length(a.name) and latin_letters(b.name) * 1.5 > length(b.name)
        and list_has_all(
            ['for', 'the', 'and', 'with', 'via', 'llm', 'llms'], list_intersect(title_words(a.name), title_words(b.name))
        )
        -- A short name beside a full title is normal; two short names or two full titles are not.
        and (len(title_words(a.name)) > 2 and a.name_key is null) = (len(title_words(b.name)) > 2 and b.name_key is null)
),

-- ... unless one item goes by both, as in "EcoSpec" under the title "Less Experts, Faster Decoding".
unrelated as (
    select two_titles.*
    from two_titles
    left join items as own on own.source_id = a.source_id and own.item_no = a.item_no
    left join items as other on other.source_id = b.source_id and other.item_no = b.item_no
    where not contains(lower(own.text), lower(split_part(b.name, ':', 1)))
        and not contains(lower(coalesce(other.text, '')), lower(split_part(a.name, ':', 1)))
),

two_ids as (
    select a.day, name_key, a, b
    from named as a
    join known as b using (day, name_key)
    where a.arxiv_id <> b.arxiv_id and regexp_matches(a.name, '^[^ ]+( ?[:：(（—]|$)')
),

sides as (
    select day, 'two_titles' as cause, arxiv_id as key, a.arxiv_id as subject, a.path, a.line, a.quote, a.source_id,
        a.producer, a.name as value, a.told_on from unrelated
    union
    select day, 'two_titles', arxiv_id, arxiv_id, b.path, b.line, b.quote, b.source_id, b.producer, b.name, b.told_on
    from unrelated
    union
    select day, 'two_ids', name_key, a.arxiv_id, a.path, a.line, a.quote, a.source_id, a.producer, a.arxiv_id, a.told_on
    from two_ids
    union
    select day, 'two_ids', name_key, null, b.path, b.line, b.quote, b.source_id, b.producer, b.arxiv_id, b.told_on
    from two_ids
    union
    select day, if(is_malformed, 'malformed', 'future'), arxiv_id, arxiv_id, path, line, quote, source_id, producer,
        arxiv_id, told_on
    from today
    where is_malformed or (not contains(arxiv_id, '/') and left(arxiv_id, 4) > strftime(day, '%y%m'))
),

once as (
    select * exclude (subject), min(subject) over (partition by day, cause, key) as subject from sides
)

select
    day,
    'arxiv:' || min(subject) as story_key,
    'identity' as kind,
    cause,
    if(cause = 'two_ids', 'low', if(cause = 'two_titles', 'high', 'medium')) as risk,
    '{}'::json as detail,
    list_sort(list(distinct
        {path: path, line: line, quote: quote, source_id: source_id, producer: producer, value: value, told_on: told_on}
    )) as evidence
from once
group by day, cause, key

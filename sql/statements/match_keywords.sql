-- Matches the items of notes that these keywords have not seen yet. `fit` is how central the keywords are.

create or replace temp table unmatched as
select distinct source_id
from dated_notes
join day_keywords using (day)
where keywords_key = $key and source_id not in (select source_id from matched_sources where keywords_key = $key);

insert into matched_items
select
    $key,
    source_id,
    item_no,
    case
        when $pattern = '.*' or regexp_matches(title, $pattern) then 1.0
        when len(regexp_extract_all(left(text, 1200), $pattern)) >= 2 then 0.7
        when regexp_matches(left(text, 400), $pattern) then 0.5
        when regexp_matches(headings, $pattern) then 0.4
        when regexp_matches(left(text, 1200), $pattern) or len(regexp_extract_all(text, $pattern)) >= 3 then 0.3
        else 0.2
    end
from items
semi join unmatched using (source_id)
where regexp_matches(text, $pattern) or regexp_matches(headings, $pattern);

insert into matched_sources select $key, source_id from unmatched;

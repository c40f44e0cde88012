-- Grain: one row for each paper of each day, under the best title that the day's notes give it.
-- A given title beats first words, and the paper's own (Latin, longer) title beats a paraphrase.

with named as (
    select
        day,
        mentions.arxiv_id,
        path,
        note_id,
        producer,
        mentions.line,
        name,
        quote,
        quote_line,
        name <> '' and (is_titled or name <> title) as is_given,
        is_subject
    from day_items
    join mentions using (source_id, item_no)
    where not is_malformed
)

select
    day,
    arxiv_id,
    first(
        {name: name, quote: quote, path: path, producer: producer, line: quote_line}
        order by name <> '' desc, is_given desc, is_subject desc, latin_letters(name) desc, note_id, line
    ) as best,
    list_sort(list_distinct(list(producer))) as producers
from named
group by all

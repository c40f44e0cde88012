-- One row for each figure that a note states.
select
    part,
    path, -- The file, from the workspace
    producer, -- Who wrote it; null for a paper card
    day, -- The day whose window holds it
    item_no, -- The item, as in the items view
    claims.line, -- The line on which the quote begins
    title as subject, -- The title of the item
    arxiv_id, -- The paper that the item is about, if it gives one
    nullif(metric, '') as metric, -- What is measured, such as time, throughput or accuracy
    value_low, -- The value in its unit, or the lower end of a range
    value_high, -- The same value, or the upper end of a range
    from_value, -- The value before, where a change from A to B is stated
    nullif(unit, '') as unit, -- The base unit: %, pp, x, s, B, tokens/s, USD and so on
    nullif(qualifier, '') as qualifier, -- about, up_to, at_least or average
    nullif(change, '') as change, -- up or down if the figure is the size of a change
    setup, -- The models, data sets, hardware and variants that it holds for
    written, -- The figure as written
    quote, -- The sentence or table row
    fault, -- range, share or ratio if it failed that check
    right_value -- What a wrong ratio should have been
from new_note_parts
join claims using (source_id)
join items using (source_id, item_no)

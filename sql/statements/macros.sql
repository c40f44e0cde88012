-- The day whose window holds a moment. `cutoff_at` comes from the settings.
create temp macro day_of(moment) as
    moment::date + (moment >= cutoff_at(moment::date))::int - (moment < cutoff_at(moment::date - 1))::int;

-- A stated time as a moment. Without an offset it is in the workspace's zone.
create temp macro moment_of(day, clock, offset_minutes) as if(
    offset_minutes is null, (day + clock)::timestamptz, timezone('UTC', day + clock - to_minutes(offset_minutes))
);

create temp macro local_time(moment) as strftime(moment, '%Y-%m-%d %H:%M');

-- How far apart two claims may be and still be one figure: rounded, cut short, or given as "about".
create temp macro leeway(a, b) as greatest(
    2.001 * greatest(a.value_error, b.value_error),
    if('about' in (a.qualifier, b.qualifier), 0.06 * greatest(a.value_high, b.value_high), 0)
);

create temp macro same_figure(a, b) as
    abs(a.value_low - b.value_low) <= leeway(a, b) and abs(a.value_high - b.value_high) <= leeway(a, b);

-- Whether two claims can both be true: one figure, a point within a range, or a bound that the other keeps.
create temp macro compatible(a, b) as
    same_figure(a, b)
    or (a.value_low = a.value_high and a.value_low between b.value_low and b.value_high)
    or (b.value_low = b.value_high and b.value_low between a.value_low and a.value_high)
    or (a.qualifier = 'at_least' and b.qualifier <> 'at_least' and b.value_high >= a.value_low)
    or (b.qualifier = 'at_least' and a.qualifier <> 'at_least' and a.value_high >= b.value_low);

-- Latin word stems and single Chinese characters, for comparing titles.
create temp macro title_words(title) as
    list_distinct([left(word, 5) for word in regexp_extract_all(lower(title), '[a-z0-9]{3,}|\p{Han}')]);

create temp macro latin_letters(title) as length(regexp_replace(title, '[^A-Za-z]', '', 'g'));

create temp macro words(quote) as regexp_replace(quote, '\PL', '', 'g');

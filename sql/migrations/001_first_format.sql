create table meta (key varchar primary key, value varchar not null);

-- What was landed. These tables and `briefs` are the record; all else can be derived again.

create table loads (load_id integer not null, landed_at timestamptz not null, files integer not null);

create table raw (sha256 varchar not null, size bigint not null, compressed blob not null);

-- The same bytes are read differently as a note and as a living document.
create table sources (source_id integer not null, sha256 varchar not null, is_document boolean not null);

-- One row for each path ever seen in the inbox or among the cards.
create table files (
    path varchar not null,
    kind varchar not null,
    producer varchar,
    signature varchar not null, -- size and times, by which an unchanged file is skipped
    modified_at timestamptz not null, -- when first landed
    path_day date,
    path_clock time,
    path_offset integer,
    problem varchar,
    source_id integer, -- the newest version
    first_load_id integer not null, -- of its latest stay
    gone_load_id integer,
    moved_to varchar,
    is_forgotten boolean not null default false
);

create table note_versions (path varchar not null, source_id integer not null, load_id integer not null);

-- Living documents and the work queue.
create table document_versions (
    path varchar not null,
    version_no integer not null,
    source_id integer not null,
    commit_id varchar,
    label varchar not null,
    version_at timestamptz not null
);

-- What was extracted, by source. `validations/tables.py` declares these columns and their rules.

create table readings (
    source_id integer not null, line_count integer, language varchar, stated_day date, clock_day date, clock time,
    clock_offset integer, date_problem varchar, is_empty boolean, problem varchar, warning varchar, keywords varchar[]
);

create table items (
    source_id integer not null, item_no integer not null, line integer, kind varchar, title varchar,
    headings varchar, arxiv_id varchar, url varchar, url_key varchar, title_key varchar, name_key varchar,
    stars double, group_line integer, is_titled boolean, is_aside boolean, prose_width integer, figures integer,
    text varchar, layout varchar
);

create table links (source_id integer not null, item_no integer not null, line integer, url varchar, url_key varchar);

create table mentions (
    source_id integer not null, item_no integer not null, line integer, arxiv_id varchar, is_subject boolean,
    is_malformed boolean, name varchar, quote_line integer, quote varchar, gist varchar, name_key varchar
);

create table claims (
    source_id integer not null, item_no integer not null, claim_no integer, line integer, metric varchar,
    value_low double, value_high double, value_error double, unit varchar, qualifier varchar, change varchar,
    setup varchar[], written varchar, from_value double, operand_a double, operand_a_error double, operand_b double,
    operand_b_error double, operand_unit varchar, operands_written varchar, frame bigint, quote varchar,
    fault varchar, right_value double
);

create table caveats (
    source_id integer not null, item_no integer not null, line integer, doubt varchar, is_serious boolean, quote varchar
);

create table rejected_rows (source_id integer, path varchar, line integer, reason varchar not null, content varchar);

create table matched_sources (keywords_key ubigint not null, source_id integer not null);

create table matched_items (
    keywords_key ubigint not null, source_id integer not null, item_no integer not null, fit double not null
);

-- What was made.

create table runs (
    run_id integer not null, command varchar not null, started_at timestamptz not null, finished_at timestamptz,
    outcome varchar not null, first_day date, last_day date, notes_landed integer, briefs_written integer,
    message varchar
);

create table briefs (
    brief_id integer not null, topic varchar not null, day date not null, revision integer not null,
    run_id integer not null, changes varchar not null, markdown varchar not null, json varchar not null,
    html varchar not null
);

-- One row for each topic and day briefed: its latest revision, and what that was last checked against.
create table brief_days (
    topic varchar not null, day date not null, brief_id integer not null, revision integer not null,
    settings varchar not null, recipe varchar not null, own_inputs varchar not null, all_inputs varchar not null,
    facts_hash varchar not null, sets_hash varchar not null, markdown_hash varchar not null, html_hash varchar not null,
    sizes varchar not null -- of the three archived files; empty until they are written
);

create table validations (
    run_id integer not null, topic varchar not null, day date not null, expectation varchar not null,
    severity varchar not null, is_met boolean not null
);

create table deliveries (
    channel varchar not null, topic varchar not null, day date not null, revision integer not null,
    state varchar not null, parts_sent integer not null, attempts integer not null, last_error varchar,
    updated_at timestamptz not null
);

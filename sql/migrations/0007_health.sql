-- depends: 0004_rankings
-- What users query to see whether the service is well.

create view rankings.feeds as
with calendar as (
    select
        extract(month from now()) in (11, 12, 1, 2, 3, 4, 5) or exists (
            select 1 from facts.nba_games as g
            where g.game_date between current_date - 2 and current_date + 2
        ) as is_nba_in_season
)

select
    f.source,
    f.topic,
    f.last_success,
    f.data_through,
    f.is_standby,
    f.last_error,
    not f.is_standby and (
        (
            coalesce(f.last_success < now() - interval '36 hours', true)
            and (f.topic in ('matches', 'hosts') or calendar.is_nba_in_season)
        )
        -- It answers, but its results have stopped coming.
        or (
            f.topic = 'scores' and exists (
                select 1 from facts.nba_games as g
                where
                    g.status = 'scheduled'
                    and g.game_date between f.last_read_on - 14 and f.last_read_on - 3
            )
        )
    ) as is_stale
from ingest.feeds as f
cross join calendar;

comment on view rankings.feeds is 'One row per source and topic that has been tried.';
comment on column rankings.feeds.source is 'Where the row came from: a source''s name, or import.';
comment on column rankings.feeds.topic is
'What is loaded: scores, box_scores, lines, futures, injuries, matches or hosts.';
comment on column rankings.feeds.last_success is 'When it last succeeded.';
comment on column rankings.feeds.data_through is
'The date of the newest result, price or report that it gave.';
comment on column rankings.feeds.is_standby is 'True while a preferred source does the work.';
comment on column rankings.feeds.last_error is 'Why the last attempt failed. Null after a success.';
comment on column rankings.feeds.is_stale is
'True if it should have given newer data by now. Never in the NBA''s off-season, or on standby.';

create view rankings.freshness as
select
    f.source,
    max(f.last_success) as last_success,
    max(f.data_through) as data_through,
    bool_or(f.is_stale) as is_stale,
    string_agg(f.topic || ': ' || f.last_error, '; ' order by f.topic) filter (
        where not f.is_standby
    ) as last_error,
    bool_or(i.is_simulated) as is_simulated
from rankings.feeds as f
cross join ingest.instance as i
group by f.source;

comment on view rankings.freshness is
'One row per source that has been tried. See feeds for each of its topics.';
comment on column rankings.freshness.source is 'Where the row came from: a source''s name, or import.';
comment on column rankings.freshness.last_success is 'When it last succeeded.';
comment on column rankings.freshness.data_through is
'The date of the newest result, price or report that it gave.';
comment on column rankings.freshness.is_stale is
'True if it should have given newer data by now. Never in the NBA''s off-season, or on standby.';
comment on column rankings.freshness.last_error is 'Why the last attempt failed. Null after a success.';
comment on column rankings.freshness.is_simulated is 'True in the demo, where everything is invented.';

create view rankings.publications as
select
    league,
    as_of,
    last_success,
    last_error
from results.publications;

comment on view rankings.publications is 'One row per league that has been rated.';
comment on column rankings.publications.league is
'The league: nba, or test, odi or t20i followed by -men or -women.';
comment on column rankings.publications.as_of is
'The newest date rated, whether or not an input changed on it.';
comment on column rankings.publications.last_success is 'When it last succeeded.';
comment on column rankings.publications.last_error is
'Why the last attempt published nothing. Null after a success.';

create view rankings.rejects as
select
    set_aside_at,
    source,
    reason,
    content
from ingest.rejects;

comment on view rankings.rejects is 'One row per scraped or imported row that was set aside.';
comment on column rankings.rejects.set_aside_at is 'When it was first set aside.';
comment on column rankings.rejects.source is 'Where the row came from: a source''s name, or import.';
comment on column rankings.rejects.reason is 'What could not be read, or the check that it failed.';
comment on column rankings.rejects.content is 'The row.';

create view rankings.disagreements as
select
    relation,
    row_key,
    column_name,
    kept_source,
    kept_value,
    other_source,
    other_value
from ingest.disagreements;

comment on view rankings.disagreements is 'One row per value on which two sources differ.';
comment on column rankings.disagreements.relation is 'The kind of fact.';
comment on column rankings.disagreements.row_key is 'Which row: its key''s columns, joined by spaces.';
comment on column rankings.disagreements.column_name is 'Which value.';
comment on column rankings.disagreements.kept_source is 'The preferred source.';
comment on column rankings.disagreements.kept_value is 'Its value, which is published.';
comment on column rankings.disagreements.other_source is 'The other source.';
comment on column rankings.disagreements.other_value is 'Its value.';

create view rankings.instance as
select is_simulated
from ingest.instance;

comment on view rankings.instance is 'One row: facts about this database.';
comment on column rankings.instance.is_simulated is 'True in the demo, where everything is invented.';

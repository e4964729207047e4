-- depends: 0012_claims
-- Health is a property of the data: one list says what is missing, contradictory or old.

-- The checks have seen every change before unchecked_from. checked_on is null for a league that is off.
alter table facts.leagues add column unchecked_from date default '1800-01-01', add column checked_on date;

-- The subject tells apart the problems of one kind. Pages of its topics and days could mend it.
create table ingest.problems (
    league text collate "C",
    kind text collate "C",
    subject text collate "C",
    is_error boolean not null,
    first_seen timestamptz not null default now(),
    game_id text collate "C",
    first_day date not null,
    last_day date not null,
    description text not null,
    remedy text not null,
    topics text[] not null,
    primary key (league, kind, subject)
);

create index on facts.matches (league, game_date);

alter table ingest.pages add column retries integer not null default 0, add column short_since date;

alter table ingest.feeds
add column failed_on date,
add column has_failed_a_night boolean not null default false,
add column reread_due_on date;
update ingest.feeds set reread_due_on = last_read_on, has_failed_a_night = last_error is not null;

alter table results.changes add column marked_at timestamptz not null default now();

-- Where it is null, the odds count as computed on their own date.
alter table results.season_odds add column computed_on date;

-- Season odds from odds_due_from on are out of date, and the nights after odds_night have none yet.
alter table results.publications
add column settings_digest text,
add column odds_due_from date,
add column odds_night date,
add column odds_error text;
update results.publications as p
set
    odds_night = (
        select max(o.as_of) from results.season_odds as o
        where o.league = p.league and o.as_of <= current_date
    );

-- Box scores and lines are due only once a game has been played, and hosts never by the clock.
create or replace view rankings.feeds as
with pipelines as (
    select
        l.pipeline,
        bool_or(
            extract(month from now()) = any(l.months_in_season) or exists (
                select 1 from facts.games as g
                where g.league = l.league and g.game_date between current_date - 2 and current_date + 2
            )
        ) as is_in_season
    from facts.leagues as l
    group by l.pipeline
),

aged as (
    select
        *,
        coalesce(last_success < now() - interval '36 hours', true) as is_old
    from ingest.feeds
)

select
    f.source,
    f.topic,
    f.last_success,
    f.data_through,
    f.is_standby,
    f.last_error,
    not f.is_standby and (
        f.is_old and coalesce(p.is_in_season, true) and (
            f.topic not in ('box_scores', 'lines', 'hosts') or f.last_error is not null or exists (
                select 1 from facts.games as g
                where
                    g.league = f.league and g.status in ('final', 'scheduled')
                    and g.game_date >= f.last_read_on
                    and g.game_date < f.last_read_on + (current_date - f.last_success::date)
            )
        )
        -- It answers, but its results have stopped coming.
        or f.topic = 'scores' and exists (
            select 1 from facts.games as g
            where
                g.league = f.league
                and g.status = 'scheduled'
                and g.game_date between f.last_read_on - 14 and f.last_read_on - 3
                and not exists (
                    select 1 from facts.games as later
                    where
                        later.league = f.league and later.game_date > g.game_date
                        and later.status = 'final' and later.source = f.source
                )
        )
    ) as is_stale,
    case when not f.is_standby and f.last_error is null then f.stands_in_for end as stands_in_for,
    f.league
from aged as f
left join pipelines as p on f.league = p.pipeline;

comment on column rankings.feeds.is_standby is
'True while a preferred source does the work, or answers for a failure that they share.';
comment on column rankings.feeds.last_error is
'Why the last attempt failed. Null after a success, and once it is no longer asked.';

-- What goes wrong by the clock is worked out on reading, so it shows even when the service has stopped.
create view rankings.problems as
with leagues as (
    select
        l.league,
        l.checked_on,
        p.as_of,
        p.last_success,
        p.last_error,
        coalesce(p.odds_error, 'they are out of date from ' || stale_odds.as_of || ' on') as odds_error,
        changes.affects_from,
        changes.marked_at,
        exists(
            select 1 from ingest.feeds as f
            where f.league = l.pipeline
        ) as has_nights
    from facts.leagues as l
    left join results.publications as p on l.league = p.league
    cross join
        lateral (
            select
                min(c.affects_from) as affects_from,
                min(c.marked_at) as marked_at
            from results.changes as c
            where c.league = l.league and c.affects_from <= coalesce(p.as_of, l.checked_on)
        ) as changes
    cross join
        lateral (
            select min(o.as_of) as as_of from results.season_odds as o
            where o.league = l.league and o.as_of >= p.odds_due_from
        ) as stale_odds
    where l.checked_on is not null or p.league is not null and l.unchecked_from is not null
),

found as (
    select
        league,
        kind,
        is_error,
        first_seen,
        description,
        remedy,
        game_id,
        null as source
    from ingest.problems
    union all
    select
        league,
        case
            when is_stale and (last_success is not null or last_error is null) then 'source_overdue'
            else 'source_failing'
        end as kind,
        true as is_error,
        coalesce(least(last_success + interval '36 hours', now()), now()) as first_seen,
        format(
            '%s %s is %s: %s', source, topic, case when last_error is null then 'stale' else 'failing' end,
            coalesce(last_error, 'no new data')
        ) as description,
        'It is asked again each night, if the service runs. `rankings check-sources` tries it now.' as remedy,
        null as game_id,
        source
    from rankings.feeds
    where not is_standby and (last_error is not null or is_stale and stands_in_for is null)
    union all
    select
        league,
        'not_published' as kind,
        true as is_error,
        coalesce(marked_at, now()) as first_seen,
        format('%s was not published: %s', league, coalesce(last_error, 'its data is not rated yet'))
            as description,
        'The next night sees to it, and `rankings rate` does so now.' as remedy,
        null as game_id,
        null as source
    from leagues as l
    where
        last_error is not null
        or affects_from is not null and exists (
            select 1 from rankings.games as g
            where g.league = l.league
        )
    union all
    select
        league,
        'rating_overdue' as kind,
        true as is_error,
        least(last_success + interval '36 hours', now()) as first_seen,
        format('%s was last rated as of %s', league, as_of) as description,
        'See that the service runs. `rankings run` does a night now.' as remedy,
        null as game_id,
        null as source
    from leagues as l
    where
        has_nights and (last_success < now() - interval '36 hours' or as_of < checked_on - 1)
        or exists (
            select 1 from rankings.games as g
            where
                g.league = l.league and g.status = 'final'
                and g.end_date between l.as_of and l.checked_on - 1
        )
    union all
    select
        league,
        'no_season_odds' as kind,
        true as is_error,
        last_success as first_seen,
        format('%s has no new season odds: %s', league, odds_error) as description,
        'The next night sees to it, and `rankings rate` does so now.' as remedy,
        null as game_id,
        null as source
    from leagues
    where odds_error is not null
)

select
    league,
    kind,
    case when is_error then 'error' else 'notice' end as severity,
    first_seen,
    description,
    remedy,
    game_id,
    source
from found;

comment on view rankings.problems is
'One row per open problem in the data. With no error here, the published numbers can be trusted.';
comment on column rankings.problems.league is
'As in feeds: the league, or cricket for what its nations share.';
comment on column rankings.problems.kind is 'The check that found it. The page on corrections lists them.';
comment on column rankings.problems.severity is
'error: status fails, the page is flagged and an alert is sent. notice: worth knowing.';
comment on column rankings.problems.first_seen is
'When it was first found; for a source or a rating, roughly.';
comment on column rankings.problems.description is 'What is wrong.';
comment on column rankings.problems.remedy is 'What will mend it, or can.';
comment on column rankings.problems.game_id is 'The game, if it is about one.';
comment on column rankings.problems.source is 'The source, if it is about one.';

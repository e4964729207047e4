-- depends: 0010_leagues
-- With a mirror or in the demo, a run could once be as of a day to come. This takes back what it dated so.
-- Imported rows stay, whatever their dates. In any other database it changes nothing.

create temporary table clock on commit drop as
select (now() at time zone 'America/New_York')::date as today;

-- A league's own day may be one ahead of New York's. Once a result is later even than that, today's go too.
create temporary table unplayed on commit drop as
with results_from_today as (
    select
        g.league,
        g.game_id,
        g.game_date - clock.today as days_ahead
    from facts.games as g
    cross join clock
    where g.status = 'final' and g.game_date >= clock.today and g.source <> 'import'
    union all
    select
        m.league,
        m.game_id,
        m.end_date - clock.today as days_ahead
    from facts.matches as m
    cross join clock
    where m.end_date >= clock.today and m.source <> 'import'
)

select
    r.league,
    r.game_id
from results_from_today as r
where r.league in (
    select later.league from results_from_today as later
    where later.days_ahead > 1
);

create temporary table misdated on commit drop as
select p.league from results.publications as p
cross join clock
where p.as_of > clock.today
union
select r.league from results.ratings as r
cross join clock
where r.as_of > clock.today
union
select p.league from results.predictions as p
cross join clock
where p.as_of > clock.today
union
select league from unplayed;

-- Facts. The regular season's games are fixtures again. Who meets after it is not known yet.

delete from facts.box_scores as b using unplayed as u
where b.game_id = u.game_id and b.source <> 'import';

delete from facts.player_box_scores as b using unplayed as u
where b.game_id = u.game_id and b.source <> 'import';

delete from facts.lines as l using unplayed as u
where l.game_id = u.game_id and l.source <> 'import';

-- Those of the games that were about to be played on that day.
delete from facts.lines as l using ingest.feeds as f, clock
where
    (l.league, l.source, 'lines') = (f.league, f.source, f.topic)
    and f.last_read_on > clock.today + 1
    and l.game_date >= f.last_read_on;

delete from facts.games as g using unplayed as u
where
    g.game_id = u.game_id
    and g.stage <> 'regular'
    and g.game_id not in (
        select b.game_id from facts.box_scores as b
        union
        select p.game_id from facts.player_box_scores as p
    );

update facts.games as g set status = 'scheduled', home_score = null, away_score = null, overtimes = null
from unplayed as u
where g.game_id = u.game_id;

delete from facts.hosts as h using unplayed as u
where h.game_id = u.game_id;

delete from facts.matches as m using unplayed as u
where m.game_id = u.game_id;

delete from facts.absences as a using clock
where a.date > clock.today and a.source <> 'import';

-- Title odds that are fetched during a day's games are dated tomorrow.
delete from facts.futures as f using clock
where f.date > clock.today + 1 and f.source <> 'import';

-- Watermarks. A page that was read on a day to come counted as settled, and was never asked for again.

delete from ingest.pages as p using clock
where p.read_on > clock.today;

delete from ingest.replies as r using clock
where (r.fetched_at at time zone 'America/New_York')::date > clock.today;

delete from ingest.credits as c using clock
where c.read_on > clock.today;

update ingest.feeds as f
set last_read_on = least(clock.today, (f.last_success at time zone 'America/New_York')::date)
from clock
where f.last_read_on > clock.today;

update ingest.feeds as f set data_through = null
from clock
where f.data_through > clock.today + 1;

-- Results.

alter table results.live_predictions disable trigger keep_the_track_record;

delete from results.live_predictions as p using clock
where p.as_of > clock.today;

alter table results.live_predictions enable trigger keep_the_track_record;

delete from results.parameters as p using clock
where p.fitted_through >= clock.today and p.source = 'refit';

delete from results.ratings as r using clock
where r.as_of > clock.today;

delete from results.predictions as p using clock
where p.as_of > clock.today;

delete from results.player_values as v using clock
where v.as_of > clock.today;

delete from results.standings as s using clock
where s.as_of > clock.today;

delete from results.season_odds as o using clock
where o.as_of > clock.today;

delete from results.seed_odds as o using clock
where o.as_of > clock.today;

-- A season is named for the year in which it ends. If the present one goes, the next rating restores it.
delete from results.states as s using misdated as m, clock
where s.league = m.league and s.season > extract(year from clock.today);

delete from results.score_sums as s using misdated as m, clock
where s.league = m.league and s.season > extract(year from clock.today);

update results.publications as p
set as_of = least(clock.today, (p.last_success at time zone 'America/New_York')::date)
from clock
where p.as_of > clock.today;

-- The next rating begins at the last table that is left, and so writes the players' values again.
delete from results.changes as c using misdated as m, clock
where c.league = m.league and c.affects_from > clock.today;

insert into results.changes (league, affects_from)
select
    l.league,
    least(clock.today, p.as_of, (
        select max(r.as_of) from results.ratings as r
        where r.league = l.league and r.method = l.default_method
    )) as affects_from
from misdated as m
inner join facts.leagues as l on m.league = l.league
left join results.publications as p on m.league = p.league
cross join clock;

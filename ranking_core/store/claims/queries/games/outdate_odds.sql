-- Season odds play out the games to come, so a mistake in a pairing reaches earlier mornings' too, but only
-- those that were computed while it stood. A source's change to a game to come is no mistake, but news.
with pairings as (
    select
        game_id,
        game_date,
        home_team,
        is_neutral,
        status,
        source
    from best
    where stage = 'regular' and status <> 'postponed'
    union all
    select
        game_id,
        game_date,
        home_team,
        is_neutral,
        status,
        source
    from facts.games
    where
        league = %(league)s and game_date between %(first)s and %(last)s
        and stage = 'regular' and status <> 'postponed'
),

mistakes as (
    select min(case when status = 'final' then game_date when source = 'import' then %(first)s end) as since
    from pairings
    group by game_id, home_team, is_neutral
    having count(*) = 1
),

reached as (
    select min(o.as_of) as as_of
    from results.season_odds as o
    where
        o.league = %(league)s and o.as_of between %(first)s and %(last)s
        and coalesce(o.computed_on, o.as_of) >= (select min(mistakes.since) from mistakes)
)

update results.publications as p set odds_due_from = least(p.odds_due_from, reached.as_of)
from reached
where p.league = %(league)s and reached.as_of is not null

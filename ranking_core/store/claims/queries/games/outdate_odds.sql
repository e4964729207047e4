-- Season odds play out the games to come, so a mistake in a pairing reaches every earlier morning's.
-- A source's change to a game to come is no mistake, but news.
with pairings as (
    select
        game_id,
        home_team,
        is_neutral,
        status = 'final' or source = 'import' as is_no_news
    from best
    where stage = 'regular' and status <> 'postponed'
    union all
    select
        game_id,
        home_team,
        is_neutral,
        status = 'final' or source = 'import' as is_no_news
    from facts.games
    where
        league = %(league)s and game_date between %(first)s and %(last)s
        and stage = 'regular' and status <> 'postponed'
)

update results.publications set odds_due_from = least(odds_due_from, %(first)s)
where
    league = %(league)s and exists (
        select 1 from pairings
        group by game_id, home_team, is_neutral
        having count(*) = 1 and bool_or(is_no_news)
    )

-- What is fetched after tip-off may follow the score.
delete from staged as s
using facts.games as g
where s.game_id = g.game_id and s.kind = 'current' and s.quoted_at >= g.starts_at;

-- A reply that is read again meets its own quote, whose times stay.
with last_quotes as (
    select distinct on (s.game_id, s.bookmaker, s.slot)
        s.slot as staged_slot,
        c.game_id,
        c.bookmaker,
        c.slot,
        c.quoted_at,
        c.seen_at,
        s.slot = c.slot or (
            s.home_team, s.home_spread, s.total, s.home_moneyline, s.away_moneyline,
            s.home_spread_odds, s.away_spread_odds, s.over_odds, s.under_odds
        ) is not distinct from (
            c.home_team, c.home_spread, c.total, c.home_moneyline, c.away_moneyline,
            c.home_spread_odds, c.away_spread_odds, c.over_odds, c.under_odds
        ) as is_same
    from staged as s
    inner join claims.quotes as c on (s.game_id, s.bookmaker, s.kind) = (c.game_id, c.bookmaker, c.kind)
    where s.kind = 'current' and c.source = %(source)s and c.quoted_at <= s.quoted_at
    order by s.game_id asc, s.bookmaker asc, s.slot asc, c.quoted_at desc
)

update staged as s set slot = l.slot, quoted_at = l.quoted_at, seen_at = greatest(s.seen_at, l.seen_at)
from last_quotes as l
where (s.game_id, s.bookmaker, s.slot) = (l.game_id, l.bookmaker, l.staged_slot) and l.is_same

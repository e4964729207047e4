-- depends: 0016_playoffs
-- Every quote with its time and bookmaker, the slate, the ledger, and scores for spreads and totals.

-- Without its digest, a league's declaration is copied again, and fills this in.
alter table facts.leagues add column time_zone text not null default 'America/New_York';
update facts.leagues set declaration_digest = null
where sport = 'basketball';

-- Quotes.

-- A bookmaker has one opening and one closing quote of a game. The slot of any other is its time.
create table facts.quotes (
    game_id text collate "C",
    bookmaker text collate "C",
    slot text collate "C",
    league text collate "C" not null,
    game_date date not null,
    home_team text collate "C" not null,
    away_team text collate "C" not null,
    kind text not null,
    quoted_at timestamptz,
    seen_at timestamptz,
    home_spread double precision,
    total double precision,
    home_moneyline integer,
    away_moneyline integer,
    home_spread_odds integer,
    away_spread_odds integer,
    over_odds integer,
    under_odds integer,
    source text not null,
    primary key (game_id, bookmaker, slot),
    constraint the_kind_is_known check (kind in ('opening', 'current', 'closing')),
    constraint a_current_quote_has_a_time check (kind <> 'current' or quoted_at is not null),
    constraint the_teams_differ check (home_team <> away_team),
    constraint a_line_has_a_price check (
        num_nonnulls(home_spread, total, home_moneyline, away_moneyline) > 0
    ),
    constraint odds_are_american check (
        least(
            abs(home_moneyline), abs(away_moneyline), abs(home_spread_odds), abs(away_spread_odds),
            abs(over_odds), abs(under_odds)
        ) >= 100
    )
);
create index on facts.quotes (league, game_date) where kind = 'opening';

-- A line that has not closed was quoted when its reply was fetched.
create table claims.quotes as
select
    *,  -- noqa: AM04
    0 as import_id,
    null::bigint as reply_id
from facts.quotes;
alter table claims.quotes add primary key (game_id, bookmaker, slot, source, import_id);

insert into
    claims.quotes (
        game_id, bookmaker, slot, league, game_date, home_team, away_team, kind, quoted_at, seen_at,
        home_spread, total, home_moneyline, away_moneyline, source, import_id, reply_id
    )
select
    l.game_id,
    'unknown' as bookmaker,
    floor(extract(epoch from r.fetched_at))::bigint::text as slot,
    l.league,
    l.game_date,
    l.home_team,
    l.away_team,
    'current' as kind,
    r.fetched_at as quoted_at,
    r.fetched_at as seen_at,
    l.home_spread,
    l.total,
    l.home_moneyline,
    l.away_moneyline,
    l.source,
    l.import_id,
    l.reply_id
from claims.lines as l
inner join ingest.replies as r on l.reply_id = r.reply_id
inner join facts.lines as best on l.game_id = best.game_id and l.source = best.source
inner join facts.games as g on l.game_id = g.game_id
where not l.is_closing and g.status = 'scheduled';

insert into facts.quotes
select (jsonb_populate_record(null::facts.quotes, to_jsonb(c))).*  -- noqa: AM04, AL03
from claims.quotes as c;

-- One opening line in 300 of those measured is so far from the close: a typo, or else late news.
create view rankings.quotes as
select
    q.league,
    q.game_id,
    q.game_date,
    q.home_team,
    q.away_team,
    nullif(q.bookmaker, 'unknown') as bookmaker,
    q.kind,
    q.quoted_at,
    q.seen_at,
    q.home_spread,
    q.total,
    q.home_moneyline,
    q.away_moneyline,
    q.home_spread_odds,
    q.away_spread_odds,
    q.over_odds,
    q.under_odds,
    q.source,
    q.kind = 'opening' and q.source = 'import' and coalesce(
        abs(q.home_spread - case when q.home_team = l.home_team then 1 else -1 end * l.home_spread) > 8
        or abs(q.total - l.total) > 12,
        false
    ) as is_suspect
from facts.quotes as q
left join facts.lines as l on q.game_id = l.game_id;

create view rankings.opening_lines as
select distinct on (league, game_date, game_id)
    league,
    game_id,
    game_date,
    home_team,
    away_team,
    bookmaker,
    quoted_at,
    home_spread,
    total,
    home_moneyline,
    away_moneyline,
    home_spread_odds,
    away_spread_odds,
    over_odds,
    under_odds,
    source
from rankings.quotes
where kind = 'opening' and not is_suspect
order by
    league asc, game_date asc, game_id asc,
    num_nonnulls(home_spread, total, home_moneyline, away_moneyline) desc, quoted_at asc, bookmaker asc;

create or replace view rankings.lines as
select
    l.game_id,
    l.game_date,
    l.home_team,
    l.away_team,
    l.is_closing,
    l.home_spread,
    l.total,
    l.home_moneyline,
    l.away_moneyline,
    l.source,
    l.league,
    (
        select max(q.seen_at) from facts.quotes as q
        where q.game_id = l.game_id and q.source = l.source and not l.is_closing
    ) as seen_at
from facts.lines as l;

-- Odds.

-- The profit on a stake of 1.
create function results.payout(odds integer) returns double precision language sql immutable as $$
    select case when odds > 0 then odds / 100::float8 else -100::float8 / odds end
$$;

create function results.fair_odds(probability double precision) returns integer language sql immutable as $$
    select round(least(greatest(
        case when probability > 0.5 then -100 * probability / (1 - probability) else 100 / probability - 100 end,
        -1e6
    ), 1e6))::integer where probability is not null
$$;

-- The first side's chance, without the bookmaker's margin.
create function results.implied(odds integer, other integer)
returns double precision language sql immutable as $$
    select 1 / (
        1 + case when other > 0 then 100::float8 / (other + 100) else other / (other - 100::float8) end
        / case when odds > 0 then 100::float8 / (odds + 100) else odds / (odds - 100::float8) end
    )
$$;

-- The normal distribution function, to within 0.00015. Postgres has erf only from version 16.
create function results.normal(z double precision)
returns double precision language sql immutable strict as $$
    select 1 / (1 + exp(-least(greatest(1.5976 * z + 0.070566 * z * z * z, -40), 40)))
$$;

-- That a whole number, normal about `mean`, is above a line. No game ends level, so none lands on 0.
create function results.chance_above(line double precision, mean double precision, sd double precision)
returns double precision language sql immutable strict as $$
    select results.normal((mean - case when abs(line) < 1 then 0 else floor(line) + 0.5 end) / sd)
$$;

create or replace view rankings.market_forecasts as
with payouts as (
    select
        game_id,
        game_date,
        home_team,
        is_closing,
        home_spread,
        league,
        total,
        seen_at,
        (abs(home_moneyline) / 100::float8) ^ sign(home_moneyline) as home_payout,
        (abs(away_moneyline) / 100::float8) ^ sign(away_moneyline) as away_payout
    from rankings.lines
    where
        num_nonnulls(home_moneyline, away_moneyline) = 2
        or home_spread is not null and league in (
            select l.league from facts.leagues as l
            where l.sport = 'basketball'
        )
)

select
    game_id,
    game_date,
    home_team,
    is_closing,
    coalesce(
        (1 + away_payout) / (2 + home_payout + away_payout), 1 / (1 + exp(home_spread / 7))
    ) as home_win_probability,
    -home_spread as home_margin,
    league,
    total,
    seen_at
from payouts;

-- Title odds that were published as the market's view when they were old. simulation/market.py has the rule.
update results.season_odds as o set market_title_probability = null
where
    o.market_title_probability is not null
    and (
        o.as_of - o.market_date > 7
        or exists (
            select 1 from facts.games as g
            where
                g.league = o.league and g.stage in ('play_in', 'playoff') and g.status = 'final'
                and g.game_date >= o.market_date and g.game_date < o.as_of
        )
    );

-- The scorecard.

create or replace view results.outcomes as
select
    game_id,
    league,
    season,
    home_team,
    case when home_score > away_score then home_team when home_score < away_score then away_team end
        as winner,
    home_score - away_score as home_margin,
    home_score + away_score as total
from facts.games
where status = 'final'
union all
select
    game_id,
    league,
    extract(year from game_date)::smallint as season,
    first_team as home_team,
    winner,
    null::smallint as home_margin,
    null::integer as total
from facts.matches
where winner is not null or result = 'draw';

-- One row per game and line that is scored as a forecaster.
create view results.line_forecasts as
select
    league,
    game_id,
    game_date,
    'market' as method,
    home_team,
    home_win_probability,
    home_margin,
    total
from rankings.market_forecasts
where is_closing
union all
select
    o.league,
    o.game_id,
    o.game_date,
    'opening_line' as method,
    o.home_team,
    coalesce(results.implied(o.home_moneyline, o.away_moneyline), 1 / (1 + exp(o.home_spread / 7)))
        as home_win_probability,
    -o.home_spread as home_margin,
    o.total
from rankings.opening_lines as o
inner join facts.leagues as l on o.league = l.league
where
    num_nonnulls(o.home_moneyline, o.away_moneyline) = 2
    or o.home_spread is not null and l.sport = 'basketball';

-- An edge is a forecast less the closing line, and a result the outcome less that line.
create or replace view results.scored_forecasts as
with forecasts as (
    select
        false as is_live,
        league,
        game_id,
        game_date,
        method,
        home_team,
        home_win_probability,
        draw_probability,
        home_margin,
        total
    from results.predictions
    where as_of = game_date
    union all
    select
        false as is_live,
        league,
        game_id,
        game_date,
        method,
        home_team,
        home_win_probability,
        0 as draw_probability,
        home_margin,
        total
    from results.line_forecasts
    union all
    select
        false as is_live,
        league,
        game_id,
        game_date,
        forecaster as method,
        home_team,
        least(greatest(home_win_probability, 0.0001), 0.9999) as home_win_probability,
        0 as draw_probability,
        null as home_margin,
        null as total
    from facts.outside_forecasts
    union all
    select
        true as is_live,
        p.league,
        p.game_id,
        p.game_date,
        p.method,
        p.home_team,
        p.home_win_probability,
        p.draw_probability,
        p.home_margin,
        p.total
    from results.live_predictions as p
    where
        not exists (
            select 1 from results.live_predictions as later
            where
                later.game_id = p.game_id
                and later.method = p.method
                and later.live_prediction_id > p.live_prediction_id
        )
    union all
    select
        true as is_live,
        m.league,
        m.game_id,
        m.game_date,
        m.method,
        m.home_team,
        m.home_win_probability,
        0 as draw_probability,
        m.home_margin,
        m.total
    from results.line_forecasts as m
    where m.game_id in (select p.game_id from results.live_predictions as p)
),

-- Sources can differ on who is at home on a neutral floor, so everything is from the forecast's own side.
given_a_winner as (
    select
        f.is_live,
        f.league,
        o.season,
        f.game_date,
        f.game_id,
        f.method,
        f.draw_probability,
        f.home_margin,
        f.total,
        f.home_win_probability / (1 - f.draw_probability) as probability,
        o.winner = f.home_team as has_home_won,
        case when f.home_team = o.home_team then o.home_margin else -o.home_margin end as final_margin,
        o.total as final_total,
        case when f.home_team = l.home_team then l.home_spread else -l.home_spread end as closing_spread,
        l.total as closing_total
    from forecasts as f
    inner join results.outcomes as o on f.game_id = o.game_id and f.league = o.league
    left join facts.lines as l on f.game_id = l.game_id and f.league = l.league and l.is_closing
)

select
    is_live,
    league,
    season,
    game_date,
    game_id,
    method,
    draw_probability,
    probability,
    has_home_won,
    home_margin - final_margin as margin_error,
    case when has_home_won then probability when not has_home_won then 1 - probability end
        as winner_probability,
    total - final_total as total_error,
    home_margin + closing_spread as spread_edge,
    final_margin + closing_spread as spread_result,
    total - closing_total as total_edge,
    final_total - closing_total as total_result
from given_a_winner;

alter table results.score_sums
add column totals integer not null default 0,
add column squared_total_error double precision,
add column spread_picks integer not null default 0,
add column spread_wins integer not null default 0,
add column total_picks integer not null default 0,
add column total_wins integer not null default 0;

create or replace view results.scorecards as
with means as (
    select
        is_live,
        league,
        season,
        method,
        sum(games) as games,
        sum(accuracy) / sum(games) as accuracy,
        sum(brier) / sum(games) as brier,
        sum(log_loss) / sum(games) as log_loss,
        sqrt(sum(squared_margin_error) / sum(margins)) as margin_rmse,
        sum(draws) as draws,
        sum(log_loss_with_draws) / sum(games + draws) as log_loss_with_draws,
        sum(paired_games) as paired_games,
        sum(difference) / sum(paired_games) as log_loss_difference,
        sum(squared_difference) / sum(paired_games) as mean_square,
        sqrt(sum(squared_total_error) / sum(totals)) as total_rmse,
        sum(spread_picks) as spread_picks,
        sum(spread_wins)::float8 / nullif(sum(spread_picks), 0) as spread_accuracy,
        sum(total_picks) as total_picks,
        sum(total_wins)::float8 / nullif(sum(total_picks), 0) as total_accuracy
    from results.score_sums
    group by is_live, league, season, method
)

select
    is_live,
    league,
    season,
    method,
    games,
    accuracy,
    brier,
    log_loss,
    margin_rmse,
    draws,
    log_loss_with_draws,
    paired_games,
    log_loss_difference,
    mean_square,
    case
        when paired_games >= 30
            then 1.96 * sqrt(greatest(mean_square - log_loss_difference ^ 2, 0) / (paired_games - 1))
    end as reach,
    total_rmse,
    spread_picks,
    spread_accuracy,
    total_picks,
    total_accuracy
from means;

do $$
declare
    card record;
begin
    for card in select * from (values ('scorecard', false), ('live_scorecard', true)) as cards (name, is_live)
    loop
        execute format(
            'create or replace view rankings.%I as
            select
                league, season, method, games, accuracy, brier, log_loss, margin_rmse, draws,
                log_loss_with_draws, paired_games, log_loss_difference,
                log_loss_difference - reach as log_loss_difference_low,
                log_loss_difference + reach as log_loss_difference_high,
                total_rmse, spread_picks, spread_accuracy, total_picks, total_accuracy
            from results.scorecards
            where is_live = %L',
            card.name, card.is_live
        );
    end loop;
end
$$;

-- Sums over a day's replayed forecasts. From earlier days, the slate learns how far games fall from them.
create table results.daily_errors (
    league text collate "C",
    method text collate "C",
    game_date date,
    margins integer not null,
    squared_margin_error double precision,
    totals integer not null,
    squared_total_error double precision,
    squared_spread_edge double precision,
    spread_edge_by_result double precision,
    squared_total_edge double precision,
    total_edge_by_result double precision,
    primary key (league, method, game_date)
);

-- The new sums come with the next rating.
insert into results.changes (league, affects_from)
select
    l.league,
    '1800-01-01' as affects_from
from facts.leagues as l
where
    l.sport <> 'cricket' and exists (
        select 1 from results.score_sums as s
        where s.league = l.league
    );

-- The ledger.

-- A game's forecast as of a morning before its line opened.
create table results.early_predictions (
    league text collate "C",
    method text collate "C",
    game_date date,
    game_id text collate "C",
    as_of date not null check (as_of < game_date),
    home_team text collate "C" not null,
    home_win_probability double precision not null,
    home_margin double precision,
    total double precision,
    primary key (league, method, game_date, game_id)
);

-- Where a game's start is not known, it is no later than the end of its day.
create view results.basketball_games as
select
    g.*,  -- noqa: AM04
    l.default_method,
    l.time_zone,
    coalesce(g.starts_at, timezone(l.time_zone, (g.game_date + 1)::timestamp)) as begun_by
from facts.games as g
inner join facts.leagues as l on g.league = l.league
where l.sport = 'basketball';

create view results.line_imports as
select
    c.game_id,
    max(i.imported_at) as imported_at
from claims.lines as c
inner join ingest.imports as i on c.import_id = i.import_id
group by c.game_id;

-- A file's line that was imported before its game began had not closed, whatever the file says.
create view results.closing_lines as
select l.*  -- noqa: AM04
from facts.lines as l
inner join results.basketball_games as g on l.league = g.league and l.game_id = g.game_id
left join results.line_imports as i on l.game_id = i.game_id and l.source = 'import'
where l.is_closing and coalesce(i.imported_at >= g.begun_by, true);

-- One row per game, forecast and price that may meet: the forecast knows nothing that came after the price.
create view results.meetings as
with live as not materialized (
    select
        p.*,  -- noqa: AM04
        g.begun_by
    from results.live_predictions as p
    inner join results.basketball_games as g on p.game_id = g.game_id and p.method = g.default_method
    where p.made_at < g.begun_by
),

at_the_close as (
    select
        false as is_live,
        p.league,
        p.game_date,
        p.game_id,
        p.as_of,
        null::timestamptz as made_at,
        p.home_team,
        p.home_win_probability,
        p.home_margin,
        p.total
    from results.predictions as p
    inner join facts.leagues as l on p.league = l.league and p.method = l.default_method
    where p.as_of = p.game_date
    union all
    (
        select distinct on (league, game_date, game_id)
            true as is_live,
            league,
            game_date,
            game_id,
            as_of,
            made_at,
            home_team,
            home_win_probability,
            home_margin,
            total
        from live
        order by league asc, game_date asc, game_id asc, live_prediction_id desc
    )
)

select
    f.*,  -- noqa: AM04
    'closing' as price,
    null::text collate "C" as bookmaker,  -- noqa: RF02
    null::timestamptz as seen_at,
    l.home_team as priced_home_team,
    l.home_spread,
    l.total as total_line,
    l.home_moneyline,
    l.away_moneyline,
    null::integer as home_spread_odds,
    null::integer as away_spread_odds,
    null::integer as over_odds,
    null::integer as under_odds
from at_the_close as f
inner join results.closing_lines as l
    on (f.league, f.game_id) = (l.league, l.game_id)
union all
select
    false as is_live,
    f.league,
    f.game_date,
    f.game_id,
    f.as_of,
    null as made_at,
    f.home_team,
    f.home_win_probability,
    f.home_margin,
    f.total,
    'opening' as price,
    o.bookmaker,
    o.quoted_at as seen_at,
    o.home_team as priced_home_team,
    o.home_spread,
    o.total as total_line,
    o.home_moneyline,
    o.away_moneyline,
    o.home_spread_odds,
    o.away_spread_odds,
    o.over_odds,
    o.under_odds
from results.early_predictions as f
inner join facts.leagues as l on f.league = l.league and f.method = l.default_method
inner join rankings.opening_lines as o
    on (f.league, f.game_date, f.game_id) = (o.league, o.game_date, o.game_id)
where o.source = 'import' and f.as_of < coalesce(timezone(l.time_zone, o.quoted_at)::date, f.game_date - 1)
union all
(
    -- The last quote before tip-off, with the forecast that stood when it was seen.
    select distinct on (f.league, f.game_date, f.game_id)
        true as is_live,
        f.league,
        f.game_date,
        f.game_id,
        f.as_of,
        f.made_at,
        f.home_team,
        f.home_win_probability,
        f.home_margin,
        f.total,
        'quote' as price,
        q.bookmaker,
        q.seen_at,
        q.home_team as priced_home_team,
        q.home_spread,
        q.total as total_line,
        q.home_moneyline,
        q.away_moneyline,
        q.home_spread_odds,
        q.away_spread_odds,
        q.over_odds,
        q.under_odds
    from live as f
    inner join rankings.quotes as q on f.game_id = q.game_id
    where f.made_at <= q.seen_at and q.seen_at < f.begun_by and not q.is_suspect
    order by
        f.league asc, f.game_date asc, f.game_id asc, q.seen_at desc, f.live_prediction_id desc,
        num_nonnulls(q.home_spread, q.total, q.home_moneyline, q.away_moneyline) desc, q.bookmaker asc
);

create view results.settled_bets as
-- Everything is turned to the side that the price takes as home.
with turned as (
    select
        m.*,  -- noqa: AM04
        g.season,
        g.default_method,
        case when m.priced_home_team = g.home_team then g.away_team else g.home_team end as priced_away_team,
        case when m.priced_home_team = m.home_team then 1 else -1 end as turn,
        case when m.priced_home_team = g.home_team then 1 else -1 end * (g.home_score - g.away_score)
            as final_margin,
        g.home_score + g.away_score as final_total,
        case when m.priced_home_team = c.home_team then 1 else -1 end as closing_turn,
        c.home_spread as closing_spread,
        c.total as closing_total,
        results.implied(m.home_moneyline, m.away_moneyline) as implied,
        results.implied(c.home_moneyline, c.away_moneyline) as closing_implied
    from results.meetings as m
    inner join results.basketball_games as g on m.league = g.league and m.game_id = g.game_id
    left join results.closing_lines as c
        on m.league = c.league and m.game_id = c.game_id and m.price <> 'closing'
    where g.status = 'final'
),

-- Above zero, each figure favours the first side: home, or over.
markets as (
    select
        t.league,
        t.season,
        t.game_date,
        t.game_id,
        t.default_method as method,
        t.is_live,
        t.as_of,
        t.made_at,
        t.price,
        t.bookmaker,
        t.seen_at,
        m.market,
        case when m.edge > 0 then m.first_side else m.second_side end as side,
        case when m.edge > 0 then m.first_line else m.second_line end as line,
        coalesce(case when m.edge > 0 then m.first_odds else m.second_odds end, -110) as odds,
        round(abs(m.edge)::numeric, 6)::float8 as edge,
        sign(m.edge * m.result) as outcome,
        sign(m.edge) * m.movement as closing_line_value
    from turned as t
    cross join
        lateral (
            values
                (
                    'spread', t.priced_home_team, t.priced_away_team, t.home_spread, 0 - t.home_spread,
                    t.home_spread_odds, t.away_spread_odds, t.turn * t.home_margin + t.home_spread,
                    t.final_margin + t.home_spread, t.home_spread - t.closing_turn * t.closing_spread
                ),
                (
                    'total', 'over', 'under', t.total_line, t.total_line, t.over_odds, t.under_odds,
                    t.total - t.total_line, t.final_total - t.total_line, t.closing_total - t.total_line
                ),
                (
                    'moneyline', t.priced_home_team, t.priced_away_team, null, null,
                    t.home_moneyline, t.away_moneyline,
                    0.5 + t.turn * (t.home_win_probability - 0.5) - t.implied,
                    t.final_margin, 0.5 + t.closing_turn * (t.closing_implied - 0.5) - t.implied
                )
        ) as m (
            market, first_side, second_side, first_line, second_line, first_odds, second_odds,
            edge, result, movement
        )
    where abs(m.edge) > 1e-6
)

select
    league,
    season,
    game_date,
    game_id,
    method,
    is_live,
    as_of,
    made_at,
    price,
    bookmaker,
    seen_at,
    market,
    side,
    line,
    odds,
    edge,
    case outcome when 1 then 'won' when -1 then 'lost' else 'push' end as result,
    case outcome when 1 then results.payout(odds) when -1 then -1 else 0 end as profit,
    closing_line_value + 0 as closing_line_value
from markets;

-- Stored, because Postgres guesses too few rows for that view, and its loops are then quadratic.
create table results.bets as select * from results.settled_bets with no data;  -- noqa: AM04
alter table results.bets add primary key (league, game_date, game_id, is_live, price, market);

create view rankings.bets as select * from results.bets;  -- noqa: AM04

-- Sums over the bets whose edge is at least min_edge.
create table results.ledger_sums (
    league text collate "C",
    season smallint,
    is_live boolean,
    price text,
    market text,
    min_edge double precision,
    bets integer not null,
    won integer not null,
    lost integer not null,
    profit double precision not null,
    squared_profit double precision not null,
    closed_bets integer not null,
    line_value double precision,
    squared_line_value double precision,
    primary key (league, season, is_live, price, market, min_edge)
);

create view rankings.ledger as
with sums as (
    select
        league,
        season,
        is_live,
        price,
        market,
        min_edge,
        sum(bets) as bets,
        sum(won) as won,
        sum(lost) as lost,
        sum(profit) as profit,
        sum(profit) / sum(bets) as roi,
        sum(squared_profit) / sum(bets) as profit_square,
        sum(closed_bets) as closed_bets,
        sum(line_value) / sum(closed_bets) as line_value,
        sum(squared_line_value) / sum(closed_bets) as value_square
    from results.ledger_sums
    group by league, is_live, price, market, min_edge, rollup (season)
),

reaches as (
    select
        *,
        case when bets >= 30 then 1.96 * sqrt(greatest(profit_square - roi ^ 2, 0) / (bets - 1)) end as reach,
        case
            when closed_bets >= 30
                then 1.96 * sqrt(greatest(value_square - line_value ^ 2, 0) / (closed_bets - 1))
        end as value_reach
    from sums
)

select
    league,
    season,
    is_live,
    price,
    market,
    min_edge,
    bets,
    won,
    lost,
    bets - won - lost as pushed,
    won::float8 / nullif(won + lost, 0) as win_share,
    profit,
    roi,
    roi - reach as roi_low,
    roi + reach as roi_high,
    line_value as closing_line_value,
    line_value - value_reach as closing_line_value_low,
    line_value + value_reach as closing_line_value_high
from reaches;

-- The slate.

create type results.slate_row as (
    league text,
    date date,
    game_id text,
    game_date date,
    starts_at timestamptz,
    home_team text,
    away_team text,
    is_neutral boolean,
    method text,
    as_of date,
    home_win_probability double precision,
    home_spread double precision,
    total double precision,
    home_moneyline integer,
    away_moneyline integer,
    market_home_win_probability double precision,
    market_home_spread double precision,
    market_total double precision,
    market_home_moneyline integer,
    market_away_moneyline integer,
    bookmaker text,
    price_source text,
    price_status text,
    price_seen_at timestamptz,
    price_age_hours double precision,
    opening_home_spread double precision,
    opening_total double precision,
    spread_move double precision,
    total_move double precision,
    spread_edge double precision,
    total_edge double precision,
    moneyline_edge double precision,
    home_cover_probability double precision,
    away_cover_probability double precision,
    spread_push_probability double precision,
    over_probability double precision,
    under_probability double precision,
    total_push_probability double precision,
    tempered_home_cover_probability double precision,
    tempered_over_probability double precision,
    home_out text,
    away_out text,
    home_playoff_swing double precision,
    away_playoff_swing double precision,
    home_title_swing double precision,
    away_title_swing double precision,
    importance double precision,
    is_simulated boolean
);

-- The price to show of a game at a moment, turned to the game's own sides. After 26 hours, which is a day
-- and a late run, a price is old. Of the bookmakers last seen, it takes the fullest and most typical.
create function results.price_at(game results.basketball_games, day date, moment timestamptz)
returns table (
    bookmaker text, source text, status text, seen_at timestamptz, age_hours double precision,
    home_spread double precision, total double precision, home_moneyline integer, away_moneyline integer
) language sql stable as $$
    with prices as (
        (
            select distinct on (q.bookmaker, q.source)
                q.bookmaker, q.source, false as is_closed, least(q.seen_at, moment) as seen_at,
                q.home_team, q.home_spread, q.total, q.home_moneyline, q.away_moneyline
            from rankings.quotes as q
            where
                q.game_id = game.game_id and q.quoted_at <= moment and q.seen_at < game.begun_by
                and not q.is_suspect
            order by q.bookmaker, q.source, q.quoted_at desc
        )
        union all
        -- A file's line of a game to come is at least as old as its import.
        select
            null, l.source, game.status = 'final',
            case when game.status <> 'final' then least(i.imported_at, moment) end,
            l.home_team, l.home_spread, l.total, l.home_moneyline, l.away_moneyline
        from facts.lines as l
        left join results.line_imports as i on i.game_id = game.game_id and l.source = 'import'
        where
            l.game_id = game.game_id and l.is_closing
            and case when game.status = 'final' then game.game_date = day else i.imported_at is not null end
    ),

    aged as (
        select
            *,
            extract(epoch from least(moment, game.begun_by) - seen_at)::float8 / 3600 as age_hours,
            seen_at >= max(seen_at) over () - interval '1 hour' as is_latest,
            case when home_team = game.home_team then home_spread else 0 - home_spread end as spread
        from prices
    )

    select
        bookmaker, source,
        case when is_closed then 'closing' when age_hours > 26 then 'old' else 'current' end,
        seen_at, age_hours, spread, total,
        case when home_team = game.home_team then home_moneyline else away_moneyline end,
        case when home_team = game.home_team then away_moneyline else home_moneyline end
    from aged
    order by
        case when is_closed then 26 when is_latest then min(age_hours) over () else age_hours end,
        num_nonnulls(spread, total, home_moneyline, away_moneyline) desc,
        abs(spread - avg(spread) over (partition by is_latest)), bookmaker, source
    limit 1
$$;

-- It runs as its owner, because readers see only the schema `rankings`.
create function rankings.slate_on_date(league text, day date default null, method text default null)
returns setof results.slate_row language sql stable security definer
set search_path = pg_catalog, pg_temp set jit = off as $$
    -- A service that has rated a day long past is replaying history, and that day is its today.
    with chosen as materialized (
        select
            l.league, l.time_zone, l.game_minutes, today.date as today,
            coalesce($3, l.default_method) as method,
            coalesce(
                $2, case when p.as_of < timezone(l.time_zone, p.last_success)::date - 1 then p.as_of end, today.date
            ) as day
        from facts.leagues as l
        left join results.publications as p on l.league = p.league
        cross join lateral (select timezone(l.time_zone, now())::date as date) as today
        where l.league = $1 and l.sport = 'basketball'
    ),

    games as materialized (
        select
            g as game, g.game_id, g.game_date, g.home_team, g.away_team, p.as_of, p.total,
            case when p.home_team = g.home_team then p.home_win_probability else 1 - p.home_win_probability end
                as probability,
            case when p.home_team = g.home_team then p.home_margin else -p.home_margin end as margin
        from chosen as c
        inner join results.basketball_games as g on c.league = g.league and g.game_date between c.day and c.day + 7
        left join results.predictions as p
            on (p.league, p.method, p.game_date, p.game_id) = (c.league, c.method, g.game_date, g.game_id)
        where
            case
                when c.day >= c.today then g.status = 'scheduled' and g.begun_by > now()
                else
                    g.status in ('scheduled', 'final')
                    and (g.game_date = c.day or coalesce(p.as_of <= c.day, g.status = 'scheduled'))
            end
    ),

    -- A past day stands at its last quote, and no earlier than its morning's run.
    clock as materialized (
        select
            case
                when c.day >= c.today then now()
                else greatest(timezone(c.time_zone, c.day + time '06:00'), (
                    select max(t.moment)
                    from games as g
                    inner join facts.quotes as q on g.game_id = q.game_id
                    cross join unnest(array[q.quoted_at, q.seen_at]) as t (moment)
                    where t.moment < timezone(c.time_zone, (c.day + 1)::timestamp)
                ))
            end as moment
        from chosen as c
    ),

    -- From earlier games: a year's errors, and the share of three years' edges that the results bore out.
    -- Assumed: 50 games' worth of usual errors, and about 400 games in which no edge was borne out.
    errors as materialized (
        select
            sqrt(
                (50 * 3.4 * c.game_minutes + coalesce(sum(e.squared_margin_error) filter (where e.is_recent), 0))
                / (50 + coalesce(sum(e.margins) filter (where e.is_recent), 0))
            ) as margin_sd,
            sqrt(
                (50 * 6.8 * c.game_minutes + coalesce(sum(e.squared_total_error) filter (where e.is_recent), 0))
                / (50 + coalesce(sum(e.totals) filter (where e.is_recent), 0))
            ) as total_sd,
            least(greatest(sum(e.spread_edge_by_result) / (sum(e.squared_spread_edge) + 2000), 0), 1) as spread_share,
            least(greatest(sum(e.total_edge_by_result) / (sum(e.squared_total_edge) + 4000), 0), 1) as total_share
        from chosen as c
        left join lateral (
            select *, d.game_date >= c.day - 365 as is_recent from results.daily_errors as d
            where (d.league, d.method) = (c.league, c.method) and d.game_date between c.day - 1096 and c.day - 1
        ) as e on true
        group by c.game_minutes
    ),

    -- As beside a ranking: those in real doubt whose absence is expected to cost half a point.
    missing as materialized (
        select
            p.team, p.status, p.return_date, p.value_points * (1 - p.play_probability) as cost,
            p.player_name || ' (' || case
                when p.is_out_for_season then 'season'
                else coalesce('back ' || to_char(p.return_date, 'FMDD Mon'), replace(p.status, '_', ' '))
            end || ')' as label
        from chosen as c
        cross join rankings.players_on_date(c.league, c.day) as p
        where p.status is not null and p.play_probability < 0.8 and p.value_points * (1 - p.play_probability) >= 0.5
    ),

    sides as materialized (
        select
            g.game_id, side.team, worth.playoff_swing, worth.title_swing,
            (
                select string_agg(m.label, ', ' order by m.cost desc, m.label) from missing as m
                where
                    m.team = side.team and (
                        g.game_date = c.day or m.status in ('out', 'absent') and coalesce(m.return_date > g.game_date, true)
                    )
            ) as players
        from games as g
        cross join chosen as c
        cross join unnest(array[g.home_team, g.away_team]) as side (team)
        left join rankings.importance as worth
            on
                worth.league = $1 collate "default" and worth.game_id = g.game_id collate "default"
                and worth.team = side.team collate "default"
                and worth.as_of = (
                    select max(i.as_of) from results.importance as i
                    where i.league = $1 collate "default" and i.as_of <= (select day from chosen)
                )
    )

    select
        c.league, c.day, g.game_id, g.game_date, (g.game).starts_at, g.home_team, g.away_team, (g.game).is_neutral,
        c.method, g.as_of, g.probability, 0 - g.margin, g.total,
        results.fair_odds(g.probability), results.fair_odds(1 - g.probability),
        coalesce(results.implied(m.home_moneyline, m.away_moneyline), 1 / (1 + exp(m.home_spread / 7))),
        m.home_spread, m.total, m.home_moneyline, m.away_moneyline,
        price.bookmaker, price.source, price.status, price.seen_at, price.age_hours,
        opening.home_spread, opening.total, m.home_spread - opening.home_spread, m.total - opening.total,
        g.margin + m.home_spread, g.total - m.total,
        g.probability - results.implied(m.home_moneyline, m.away_moneyline),
        chance.home, chance.away, round((1 - chance.home - chance.away)::numeric, 12),
        chance.over, chance.under, round((1 - chance.over - chance.under)::numeric, 12),
        chance.tempered_home, chance.tempered_over,
        home.players, away.players, home.playoff_swing, away.playoff_swing, home.title_swing, away.title_swing,
        home.playoff_swing + away.playoff_swing + home.title_swing + away.title_swing,
        (select i.is_simulated from ingest.instance as i)
    from games as g
    cross join chosen as c
    cross join errors as e
    inner join sides as home on (g.game_id, g.home_team) = (home.game_id, home.team)
    inner join sides as away on (g.game_id, g.away_team) = (away.game_id, away.team)
    left join lateral results.price_at(g.game, c.day, (select moment from clock)) as price on true
    left join lateral (select price.* where price.status <> 'old') as m on true
    -- A stated opening line, or else the bookmaker's first quote.
    left join lateral (
        select case when q.home_team = g.home_team then q.home_spread else 0 - q.home_spread end as home_spread, q.total
        from rankings.quotes as q
        where
            q.game_id = g.game_id and not q.is_suspect and m.status is not null
            and (m.status = 'closing' or coalesce(q.quoted_at <= m.seen_at, true))
            and (q.kind = 'opening' or q.kind = 'current' and q.bookmaker is not distinct from m.bookmaker)
        order by q.kind = 'opening' desc, q.bookmaker is not distinct from m.bookmaker desc, q.quoted_at, q.bookmaker
        limit 1
    ) as opening on true
    cross join lateral (
        select
            results.chance_above(-m.home_spread, g.margin, e.margin_sd) as home,
            results.chance_above(m.home_spread, -g.margin, e.margin_sd) as away,
            results.chance_above(m.total, g.total, e.total_sd) as over,
            results.chance_above(-m.total, -g.total, e.total_sd) as under,
            results.normal(e.spread_share * (g.margin + m.home_spread) / e.margin_sd) as tempered_home,
            results.normal(e.total_share * (g.total - m.total) / e.total_sd) as tempered_over
        offset 0
    ) as chance
    order by g.game_date, (g.game).starts_at, g.game_id
$$;

create view rankings.slate as
select s.*  -- noqa: AM04
from facts.leagues as l
cross join rankings.slate_on_date(l.league) as s
where l.sport = 'basketball' and l.is_listed;

-- Comments.

comment on view rankings.quotes is
'One row per game, bookmaker and set of prices. A price that is seen again unchanged only moves seen_at.';
comment on view rankings.opening_lines is
'One row per game with an opening line that is not suspect: of those in quotes, the one that prices most.';
comment on view rankings.bets is
'One row per finished basketball game, market and pairing of a forecast with a price: a stake of 1. '
'No forecast meets a price from before something that it knows. Each rating run brings it up to date.';
comment on view rankings.ledger is
'One row per league, season, kind of forecast, price, market and least edge: the sum of those bets. '
'Rows overlap, so do not add them up. Each rating run brings it up to date.';
comment on view rankings.slate is
'One row per basketball game of the coming week that has not begun: our prices and the market''s.';
comment on function rankings.slate_on_date is
'One row per game, as in slate, for any day and method. A past day has its own games, and later ones only if '
'their forecasts are no newer. By default, today and the league''s default method.';

do $$
declare
    place record;
    prices text[] := '{quotes, opening_lines}';
    games text[] := prices || '{bets, slate}';
    book text[] := '{bets, ledger}';
    cards text[] := '{scorecard, live_scorecard}';
    slate text[] := '{slate}';
begin
    for place in
        select unnest(relations) as relation, column_name, meaning
        from (values
            (games || '{ledger}', 'league', 'The league, as in leagues.'),
            (games, 'game_id', 'The game, as in games.'),
            (games, 'game_date', 'Its date in the league''s time zone.'),
            (games, 'bookmaker', 'Whose price it is, as the source names them. Null if that is not known.'),
            (prices, 'home_team', 'The side that the price takes as home. On a neutral floor, games can name the other.'),
            (prices, 'away_team', 'The other side.'),
            (prices, 'quoted_at',
                'When these prices were first seen. Null for an opening or closing line whose source gives no time.'),
            (prices, 'home_spread', 'The home side''s handicap in points: below zero when it is favoured.'),
            (prices, 'total', 'The line on both sides'' points together.'),
            (prices, 'home_moneyline', 'American odds on a home win.'),
            (prices, 'away_moneyline', 'American odds on an away win.'),
            (prices, 'home_spread_odds', 'American odds on the home side against the spread.'),
            (prices, 'away_spread_odds', 'American odds on the away side against the spread.'),
            (prices, 'over_odds', 'American odds on the over.'),
            (prices, 'under_odds', 'American odds on the under.'),
            (prices, 'source', 'Where the row came from: a source''s name, or import.'),
            ('{quotes}', 'kind', 'opening, closing, or current: what was on offer at the time.'),
            ('{quotes}', 'seen_at', 'When these prices were last seen.'),
            ('{quotes}', 'is_suspect',
                'True for a file''s opening line that is over 8 points from the last spread, or 12 from the last total. '
                'It may be a typo, so nothing uses it.'),
            ('{lines, market_forecasts}', 'seen_at',
                'When a line that has not closed was last seen. It may be old: slate has only current prices.'),
            ('{market_forecasts}', 'total', 'The line on both sides'' points together.'),
            ('{season_odds}', 'market_title_probability',
                'The bookmakers'' title chance on market_date, without their margin. Null where there is no price, '
                'or it is old: over 7 days, or from before a postseason result.'),

            (cards || '{calibration, live_calibration}', 'method',
                'A rating method; market, for the closing line; opening_line; or an outside forecaster.'),
            (cards, 'total_rmse', 'Root mean squared error of the total, in points. Null without forecast totals.'),
            (cards, 'spread_picks', 'Games in which its margin differed from the closing spread, less pushes.'),
            (cards, 'spread_accuracy', 'The share of those in which its side covered. At -110, 0.524 breaks even.'),
            (cards, 'total_picks', 'Games in which its total differed from the closing total, less pushes.'),
            (cards, 'total_accuracy', 'The share of those in which it was right about over or under.'),

            (book, 'is_live', 'True for forecasts that were stored before the game, and false for replayed ones.'),
            (book, 'price',
                'closing: the closing line. opening: a file''s opening line, met by a forecast replayed from before it. '
                'quote: the last quote before tip-off, met by the live forecast that stood when it was seen.'),
            (book, 'market', 'spread, total or moneyline.'),
            ('{bets}', 'season', 'The season, as in games.'),
            ('{bets, slate}', 'method', 'The method whose forecast this is: by default, the league''s first.'),
            ('{bets, slate}', 'as_of', 'The morning as of which the forecast was made.'),
            ('{bets}', 'made_at', 'When a live forecast was stored.'),
            ('{bets}', 'seen_at', 'When the price was seen on offer, if that is known.'),
            ('{bets}', 'side', 'The team that was backed, or over or under.'),
            ('{bets}', 'line', 'That team''s handicap, or the total. Null for a moneyline.'),
            ('{bets}', 'odds', 'American odds. A spread or total that came without any is taken at -110.'),
            ('{bets}', 'edge',
                'How far the forecast was from the price: in points, or for a moneyline in probability.'),
            ('{bets}', 'result', 'won, lost or push.'),
            ('{bets}', 'profit', 'On a stake of 1.'),
            ('{bets}', 'closing_line_value',
                'How far the line then moved our way, in the units of edge. Null for a bet at the close.'),
            ('{ledger}', 'season', 'The season, as in games. Null for all seasons together.'),
            ('{ledger}', 'min_edge',
                'The row has the bets with at least this edge: in points, or for a moneyline in probability.'),
            ('{ledger}', 'bets', 'How many, each with a stake of 1.'),
            ('{ledger}', 'won', 'Those that won.'),
            ('{ledger}', 'lost', 'Those that lost.'),
            ('{ledger}', 'pushed', 'Those that landed on the line, and had their stake back.'),
            ('{ledger}', 'win_share', 'won over won and lost. At -110, 0.524 breaks even.'),
            ('{ledger}', 'profit', 'In stakes.'),
            ('{ledger}', 'roi', 'profit over bets.'),
            ('{ledger}', 'roi_low', 'The lower end of its 95% interval. Null under 30 bets.'),
            ('{ledger}', 'roi_high', 'The upper end of that interval.'),
            ('{ledger}', 'closing_line_value',
                'How far the line then moved our way on average, in the units of min_edge. Null for bets at the close.'),
            ('{ledger}', 'closing_line_value_low', 'The lower end of its 95% interval. Null under 30 bets.'),
            ('{ledger}', 'closing_line_value_high', 'The upper end of that interval.'),

            (slate, 'date', 'The day whose slate this is: today, or the newest day rated where history is being replayed.'),
            (slate, 'starts_at', 'Tip-off, if it is known.'),
            (slate, 'home_team', 'The home team, as in games. Spreads, chances and edges are from its side.'),
            (slate, 'away_team', 'The away team.'),
            (slate, 'is_neutral', 'True on a neutral floor.'),
            (slate, 'home_win_probability', 'Our chance of a home win.'),
            (slate, 'home_spread', 'Our handicap for the home team, in points: below zero when we favour it.'),
            (slate, 'total', 'Our forecast of both sides'' points together.'),
            (slate, 'home_moneyline', 'Our fair American odds on a home win, with no margin.'),
            (slate, 'away_moneyline', 'The same for an away win.'),
            (slate, 'market_home_win_probability', 'From the moneylines without their margin, or else from the spread.'),
            (slate, 'market_home_spread', 'The bookmaker''s handicap for the home team.'),
            (slate, 'market_total', 'The bookmaker''s total.'),
            (slate, 'market_home_moneyline', 'The bookmaker''s American odds on a home win.'),
            (slate, 'market_away_moneyline', 'The same for an away win.'),
            (slate, 'price_source', 'Where the price came from: a source''s name, or import.'),
            (slate, 'price_status',
                'current; closing, on a past day; or old: unseen for 26 hours, so that every figure that needs it is null.'),
            (slate, 'price_seen_at', 'When the price was last seen, or when its file was imported. Null for a closing line.'),
            (slate, 'price_age_hours', 'The hours since then.'),
            (slate, 'opening_home_spread', 'The opening spread, or else that of the bookmaker''s first quote.'),
            (slate, 'opening_total', 'The same for the total.'),
            (slate, 'spread_move', 'market_home_spread less the opening one: below zero is towards the home team.'),
            (slate, 'total_move', 'market_total less the opening one.'),
            (slate, 'spread_edge', 'market_home_spread less ours: above zero backs the home team.'),
            (slate, 'total_edge', 'Our total less the market''s: above zero backs the over.'),
            (slate, 'moneyline_edge', 'Our chance of a home win less that of the moneylines.'),
            (slate, 'home_cover_probability', 'That the home team covers the market''s spread, if our forecast is right.'),
            (slate, 'away_cover_probability', 'That the away team does.'),
            (slate, 'spread_push_probability', 'That the margin lands on the spread. The three add up to 1.'),
            (slate, 'over_probability', 'That the game goes over the market''s total, if our forecast is right.'),
            (slate, 'under_probability', 'That it stays under.'),
            (slate, 'total_push_probability', 'That it lands on the total. The three add up to 1.'),
            (slate, 'tempered_home_cover_probability',
                'That the home team covers, pushes aside, counting only the share of an edge that earlier results bore out.'),
            (slate, 'tempered_over_probability', 'The same for the over.'),
            (slate, 'home_out', 'The home players who are out or in doubt and cost half a point or more, the most missed first.'),
            (slate, 'away_out', 'The same for the away team.'),
            (slate, 'home_playoff_swing', 'The home team''s playoff chance after a win, less that after a loss.'),
            (slate, 'away_playoff_swing', 'The same for the away team.'),
            (slate, 'home_title_swing', 'The home team''s title chance after a win, less that after a loss.'),
            (slate, 'away_title_swing', 'The same for the away team.'),
            (slate, 'importance', 'The four swings added up. Null where the season has not been simulated.'),
            (slate, 'is_simulated', 'True in the demo, where everything is invented.')
        ) as meanings (relations, column_name, meaning)
    loop
        execute format('comment on column rankings.%I.%I is %L', place.relation, place.column_name, place.meaning);
    end loop;
end
$$;

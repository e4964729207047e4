-- depends: 0015_players
-- More of what the season's simulation knows: series, the bracket, and what each game is worth.

create table results.series_odds (
    league text not null,
    as_of date not null,
    season smallint not null,
    round smallint not null,
    team text not null,
    opponent text not null,
    team_wins_so_far smallint not null,
    opponent_wins_so_far smallint not null,
    team_wins smallint not null,
    opponent_wins smallint not null,
    probability double precision not null,
    primary key (league, as_of, team, opponent, team_wins, opponent_wins)
);

create table results.bracket (
    league text not null,
    as_of date not null,
    season smallint not null,
    round smallint not null,
    team text not null,
    opponent text not null,
    meeting_probability double precision not null,
    win_probability double precision not null,
    team_wins_so_far smallint not null,
    opponent_wins_so_far smallint not null,
    primary key (league, as_of, round, team, opponent)
);

create table results.importance (
    league text not null,
    as_of date not null,
    season smallint not null,
    game_id text not null,
    game_date date not null,
    team text not null,
    opponent text not null,
    playoff_if_win double precision not null,
    playoff_if_loss double precision not null,
    title_if_win double precision not null,
    title_if_loss double precision not null,
    primary key (league, as_of, game_id, team)
);

create view rankings.series_odds as
select
    league,
    as_of,
    season,
    round,
    team,
    opponent,
    team_wins_so_far,
    opponent_wins_so_far,
    team_wins,
    opponent_wins,
    probability
from results.series_odds;

create view rankings.bracket as
select
    league,
    as_of,
    season,
    round,
    team,
    opponent,
    meeting_probability,
    win_probability,
    team_wins_so_far,
    opponent_wins_so_far
from results.bracket;

create view rankings.importance as
select
    league,
    as_of,
    season,
    game_id,
    game_date,
    team,
    opponent,
    playoff_if_win,
    playoff_if_loss,
    title_if_win,
    title_if_loss,
    playoff_if_win - playoff_if_loss as playoff_swing,
    title_if_win - title_if_loss as title_swing
from results.importance;

comment on view rankings.series_odds is
'One row per league, date, playoff series and final scoreline that is still possible. A series sums to 1. '
'It is here from the morning on which both teams are known until it is decided.';
comment on view rankings.bracket is
'One row per league, date, round, team and possible opponent, from two weeks before the regular season ends. '
'Each pairing is here twice, once for each team. Series that are over stay, '
'with a win_probability of 0 or 1.';
comment on view rankings.importance is
'One row per league, date, game of the next seven days and side: that team''s chances after each result.';

do $$
declare
    place record;
    every text[] := '{series_odds, bracket, importance}';
    series text[] := '{series_odds, bracket}';
begin
    for place in
        select unnest(relations) as relation, column_name, meaning
        from (values
            (every, 'league', 'The league''s name.'),
            (every, 'as_of', 'The morning from which the season was played out.'),
            (every, 'season', 'The season, as in rankings.games.'),
            (every, 'opponent', 'The other team.'),
            ('{bracket, importance}', 'team', 'The team whose chances these are.'),
            ('{series_odds}', 'team', 'The team with home court.'),
            (series, 'round', 'The playoffs'' rounds count from 1. The play-in is 0.'),
            (series, 'team_wins_so_far', 'The team''s wins in the series before as_of.'),
            (series, 'opponent_wins_so_far', 'The opponent''s wins in it before as_of.'),
            ('{series_odds}', 'team_wins', 'The team''s wins when the series ends.'),
            ('{series_odds}', 'opponent_wins', 'The opponent''s wins when it ends.'),
            ('{series_odds}', 'probability', 'Of this scoreline, from 0 to 1.'),
            ('{bracket}', 'meeting_probability', 'That the two meet in this round, from 0 to 1.'),
            ('{bracket}', 'win_probability', 'That the team wins, if they meet. It is rough where they seldom do.'),
            ('{importance}', 'game_id', 'The game, as in rankings.games.'),
            ('{importance}', 'game_date', 'Its date.'),
            ('{importance}', 'playoff_if_win', 'The chance of the playoffs if the team wins this game.'),
            ('{importance}', 'playoff_if_loss', 'The same if it loses.'),
            ('{importance}', 'title_if_win', 'The chance of the title if the team wins this game.'),
            ('{importance}', 'title_if_loss', 'The same if it loses.'),
            ('{importance}', 'playoff_swing', 'playoff_if_win less playoff_if_loss.'),
            ('{importance}', 'title_swing', 'title_if_win less title_if_loss.')
        ) as meanings (relations, column_name, meaning)
    loop
        execute format('comment on column rankings.%I.%I is %L', place.relation, place.column_name, place.meaning);
    end loop;
end
$$;

-- depends: 0004_rankings
-- The NBA's standings and simulated odds. `rankings simulate --as-of` computes any date again.

create table results.standings (
    as_of date,
    team text collate "C" references facts.nba_teams,
    season smallint not null,
    conference text not null,
    division text not null,
    place smallint not null,
    wins smallint not null,
    losses smallint not null,
    games_behind double precision not null,
    point_differential smallint not null,
    is_division_leader boolean not null,
    tiebreaker text,
    primary key (as_of, team),
    unique (as_of, conference, place)
);

create table results.season_odds (
    as_of date,
    team text collate "C" references facts.nba_teams,
    season smallint not null,
    expected_wins double precision not null,
    wins_low smallint not null,
    wins_high smallint not null,
    play_in_probability double precision not null check (play_in_probability between 0 and 1),
    playoff_probability double precision not null,
    second_round_probability double precision not null,
    conference_finals_probability double precision not null,
    finals_probability double precision not null,
    title_probability double precision not null,
    market_title_probability double precision check (market_title_probability between 0 and 1),
    market_date date check (market_date <= as_of),
    simulated_seasons integer not null,
    primary key (as_of, team),
    constraint no_round_is_likelier_than_the_one_before check (
        playoff_probability between second_round_probability and 1
        and conference_finals_probability between finals_probability and second_round_probability
        and title_probability between 0 and finals_probability
    )
);

create table results.seed_odds (
    as_of date,
    team text collate "C" references facts.nba_teams,
    seed smallint,
    season smallint not null,
    probability double precision not null check (probability between 0 and 1),
    place_probability double precision not null check (place_probability between 0 and 1),
    primary key (as_of, team, seed)
);

create view rankings.standings as
select
    as_of,
    season,
    team,
    conference,
    division,
    place,
    wins,
    losses,
    games_behind,
    point_differential,
    is_division_leader,
    tiebreaker
from results.standings;
comment on view rankings.standings is
'One row per date and NBA team: the regular season so far, with ties settled as if it ended that morning.';
comment on column rankings.standings.as_of is
'The morning, in New York, as of which this holds: it uses the games of earlier dates.';
comment on column rankings.standings.season is 'The year in which the season ends.';
comment on column rankings.standings.team is 'The franchise''s three-letter code.';
comment on column rankings.standings.conference is 'East or West.';
comment on column rankings.standings.division is 'The division''s name.';
comment on column rankings.standings.place is 'In the conference, from 1, before any play-in.';
comment on column rankings.standings.wins is 'Regular-season games won.';
comment on column rankings.standings.losses is 'Regular-season games lost.';
comment on column rankings.standings.games_behind is 'Games behind the conference''s leader.';
comment on column rankings.standings.point_differential is 'Points scored less points allowed, in all.';
comment on column rankings.standings.is_division_leader is
'Whether the team is first in its division, after tiebreakers.';
comment on column rankings.standings.tiebreaker is
'The last step that split the team''s tie, such as head_to_head, or null. A draw is shown alphabetically.';

create view rankings.season_odds as
select
    as_of,
    season,
    team,
    expected_wins,
    wins_low,
    wins_high,
    play_in_probability,
    playoff_probability,
    second_round_probability,
    conference_finals_probability,
    finals_probability,
    title_probability,
    market_title_probability,
    market_date,
    simulated_seasons
from results.season_odds;
comment on view rankings.season_odds is
'One row per date and NBA team: the rest of the season, simulated from power. Probabilities run from 0 to 1.';
comment on column rankings.season_odds.as_of is
'The morning, in New York, as of which this holds: it uses the games of earlier dates.';
comment on column rankings.season_odds.season is 'The year in which the season ends.';
comment on column rankings.season_odds.team is 'The franchise''s three-letter code.';
comment on column rankings.season_odds.expected_wins is
'The mean of regular-season wins, those so far included.';
comment on column rankings.season_odds.wins_low is 'The 10th percentile of regular-season wins.';
comment on column rankings.season_odds.wins_high is 'The 90th percentile of regular-season wins.';
comment on column rankings.season_odds.play_in_probability is
'Of finishing 7th to 10th in the conference. Zero in seasons with no play-in.';
comment on column rankings.season_odds.playoff_probability is
'Of being among the 16 teams of the first round, directly or through the play-in.';
comment on column rankings.season_odds.second_round_probability is 'Of winning a first-round series.';
comment on column rankings.season_odds.conference_finals_probability is 'Of reaching the conference finals.';
comment on column rankings.season_odds.finals_probability is 'Of reaching the Finals.';
comment on column rankings.season_odds.title_probability is 'Of winning the Finals.';
comment on column rankings.season_odds.market_title_probability is
'The bookmakers'' title chance on market_date, without their margin. Null where there is no price.';
comment on column rankings.season_odds.market_date is
'The date of the season''s latest title odds, up to as_of.';
comment on column rankings.season_odds.simulated_seasons is
'How many seasons the probabilities are counted over.';

create view rankings.seed_odds as
select
    as_of,
    season,
    team,
    seed,
    probability,
    place_probability
from results.seed_odds;
comment on view rankings.seed_odds is
'One row per date, NBA team and seed in its conference. Each probability sums to 1 over a team''s seeds.';
comment on column rankings.seed_odds.as_of is
'The morning, in New York, as of which this holds: it uses the games of earlier dates.';
comment on column rankings.seed_odds.season is 'The year in which the season ends.';
comment on column rankings.seed_odds.team is 'The franchise''s three-letter code.';
comment on column rankings.seed_odds.seed is
'1 to 8 are the playoff seeds. From 9 on come the other teams, in order of place.';
comment on column rankings.seed_odds.probability is 'Of having this seed after the play-in, from 0 to 1.';
comment on column rankings.seed_odds.place_probability is
'Of finishing the regular season in this place, before the play-in, from 0 to 1.';

insert into facts.players (league, player_name)
select
    %(league)s,
    unnest(%(names)s::text[]) as player_name
returning player_id

-- Only the branch of the feed's own topic is run. A game's id begins with its date.
with newest as (
    select max(game_date) as day from facts.games
    where %(topic)s = 'scores' and league = %(pipeline)s and source = %(source)s and status = 'final'
    union all
    select left(max(game_id), 10)::date as day from facts.box_scores
    where %(topic)s = 'box_scores' and league = %(pipeline)s and source = %(source)s
    union all
    select left(max(game_id), 10)::date as day from facts.lines
    where %(topic)s = 'lines' and league = %(pipeline)s and source = %(source)s and is_closing
    union all
    select max(date) as day from facts.futures
    where %(topic)s = 'futures' and league = %(pipeline)s and source = %(source)s
    union all
    select max(date) as day from facts.absences
    where %(topic)s = 'injuries' and league = %(pipeline)s and source = %(source)s
    union all
    -- A roster that has not changed is not stored again.
    select greatest(max(date), %(read_on)s::date) as day from facts.rosters
    where league = %(pipeline)s and source = %(source)s
    having %(topic)s = 'rosters'
    union all
    select max(m.end_date) as day
    from facts.matches as m
    inner join facts.leagues as l on m.league = l.league
    where %(topic)s = 'matches' and l.pipeline = %(pipeline)s and m.source = %(source)s
)

insert into ingest.feeds (league, source, topic, last_success, last_read_on, data_through, stands_in_for)
values (%(pipeline)s, %(source)s, %(topic)s, now(), %(read_on)s, (select max(day) from newest), %(others)s)
on conflict (league, source, topic) do update
    set
        last_success = case
            when %(is_current)s or feeds.last_read_on is null then now() else feeds.last_success
        end,
        last_read_on = coalesce(excluded.last_read_on, feeds.last_read_on),
        data_through = excluded.data_through,
        stands_in_for = case when %(is_current)s then excluded.stands_in_for else feeds.stands_in_for end,
        is_standby = feeds.is_standby and not %(is_current)s and feeds.last_read_on is not null,
        last_error = case when feeds.has_failed_a_night and not %(is_current)s then feeds.last_error end,
        has_failed_a_night = feeds.has_failed_a_night and not %(is_current)s

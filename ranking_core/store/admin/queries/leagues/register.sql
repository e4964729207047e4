insert into
    facts.leagues (
        league, title, sport, default_method, pipeline, family, has_nations, months_in_season,
        game_minutes, overtime_minutes, time_zone, declaration_digest, is_listed
    )
values (
    %(league)s, %(title)s, %(sport)s, %(default_method)s, %(pipeline)s, %(family)s, %(has_nations)s,
    %(months_in_season)s::integer[], %(game_minutes)s, %(overtime_minutes)s, %(time_zone)s,
    %(digest)s, %(is_listed)s
)
on conflict (league) do update
    set
        title = excluded.title,
        sport = excluded.sport,
        default_method = excluded.default_method,
        pipeline = excluded.pipeline,
        family = excluded.family,
        has_nations = excluded.has_nations,
        months_in_season = excluded.months_in_season,
        game_minutes = excluded.game_minutes,
        overtime_minutes = excluded.overtime_minutes,
        time_zone = excluded.time_zone,
        declaration_digest = excluded.declaration_digest,
        is_listed = leagues.is_listed or excluded.is_listed;

delete from facts.teams
where league = %(league)s

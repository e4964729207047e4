with outranked as (
    select relation || ' ' || row_key as fact
    from ingest.disagreements
    where other_source = %(source)s and relation <> 'games'
    union
    -- What a file leaves blank is no difference.
    select concat_ws(' ', 'absences', c.league, c.date, c.team, c.name_key) as fact
    from claims.absences as c
    inner join facts.absences as a
        on (c.date, c.team, c.name_key, c.league) = (a.date, a.team, a.name_key, a.league)
    where
        c.source = %(source)s and a.source <> %(source)s
        and (
            c.status <> a.status or c.is_out_for_season > a.is_out_for_season
            or coalesce(c.return_date, a.return_date) is distinct from a.return_date
        )
    union
    select concat_ws(' ', 'rosters', c.league, c.date, c.team, c.name_key) as fact
    from claims.rosters as c
    where
        c.source = %(source)s
        and not exists (
            select 1 from facts.rosters as r
            where (c.date, c.team, c.name_key, c.league) = (r.date, r.team, r.name_key, r.league)
        )
        and exists (
            select 1 from facts.rosters as r
            where
                (c.date, c.league) = (r.date, r.league) and r.source <> %(source)s
                and (c.team = r.team or c.name_key = r.name_key)
        )
)

select count(*) from outranked

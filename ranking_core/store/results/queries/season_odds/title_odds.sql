with priced as (
    select
        date,
        team,
        title_odds
    from facts.futures
    where league = %(league)s and title_odds is not null and date between %(first)s and %(as_of)s
)

select
    date,
    team,
    title_odds
from priced
where date = (select max(p.date) from priced as p)
order by team

-- One row per league: when it was last rated.
select l.league, l.title, p.as_of, p.last_success, p.last_error
from rankings.leagues as l
left join rankings.publications as p on l.league = p.league
order by l.sport desc, l.title;

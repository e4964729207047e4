select max(end_date) + 1
from rankings.games
where league = %(league)s and status = 'final' and end_date < %(day)s

update results.publications
set odds_due_from = greatest(odds_due_from, %(last)s + 1), odds_night = %(night)s, odds_error = %(error)s
where league = %(league)s

update results.publications
set
    odds_due_from = case when %(error)s::text is not null or odds_due_from > %(last)s then odds_due_from else %(last)s + 1 end,
    odds_night = greatest(odds_night, %(night)s),
    odds_error = %(error)s
where league = %(league)s

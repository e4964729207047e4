select max(date) from facts.absences
where league = %(league)s and date between %(first)s and %(last)s

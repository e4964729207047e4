update facts.leagues set unchecked_from = null, checked_on = %(today)s
where league = %(league)s and (unchecked_from is not null or checked_on is distinct from %(today)s)

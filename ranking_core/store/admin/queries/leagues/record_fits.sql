update facts.leagues set fits_digest = %(digest)s
where league = %(league)s

select
    league,
    sport,
    is_listed,
    declaration_digest,
    fits_digest
from facts.leagues

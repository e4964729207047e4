create temp table best (like facts.games)

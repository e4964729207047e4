create temp table named (like facts.cricket_teams)

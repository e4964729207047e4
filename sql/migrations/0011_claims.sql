-- depends: 0010_leagues
-- A fact is a source's claim.

alter table facts.games add column arena text;

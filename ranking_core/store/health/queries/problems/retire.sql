delete from ingest.problems
where not league = any(%(names)s::text[]);

update facts.leagues set checked_on = null, unchecked_from = null
where not league = any(%(names)s::text[]) and (checked_on is not null or unchecked_from is not null)

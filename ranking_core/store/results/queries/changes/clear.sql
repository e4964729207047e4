delete from results.changes
where change_id = any(%(ids)s)

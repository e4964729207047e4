delete from claims.matches
where source = %(source)s and game_id = any(%(ids)s::text[])

select distinct game_id from {claims}
where game_id = any({touched})

-- A file that gave nothing leaves nothing to undo.
update ingest.imports set row_count = %(rows)s, undone_at = case when %(rows)s = 0 then now() end
where import_id = %(import_id)s

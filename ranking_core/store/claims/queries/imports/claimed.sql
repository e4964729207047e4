-- Where another file tells of the same.
select {leading}::text from {claims}
where source = 'import'
group by {leading}
having bool_or(import_id = %(import_id)s) and bool_or(import_id <> %(import_id)s)

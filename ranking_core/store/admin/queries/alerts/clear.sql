delete from ingest.alerts
where subject = %(subject)s

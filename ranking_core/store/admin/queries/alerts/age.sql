select now() - sent_at as age from ingest.alerts
where subject = %(subject)s

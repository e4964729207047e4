select source || ': ' || reason from ingest.rejects
order by reject_id desc limit 1

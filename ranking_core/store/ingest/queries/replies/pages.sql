select array_agg(reply_id) as reply_ids
from ingest.replies
where (league, source, topic) = (%(pipeline)s, %(source)s, %(topic)s) and fetched_at >= %(since)s
group by url, page ->> 'through'
order by max(reply_id)

select
    url,
    page::text as page,
    fetched_at,
    body_gzip,
    reply_id
from ingest.replies
where reply_id = any(%(ids)s)
order by reply_id desc

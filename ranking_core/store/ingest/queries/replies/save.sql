-- Unless it equals the last one from its address.
insert into ingest.replies (league, source, topic, url, page, fetched_at, sha256, body_gzip)
select
    %(pipeline)s as league,
    %(source)s,
    %(topic)s,
    %(url)s,
    %(page)s::jsonb as page,
    %(fetched_at)s,
    %(sha256)s,
    %(body)s as body_gzip
where (%(sha256)s, %(page)s::jsonb) is distinct from (
    select (r.sha256, r.page) from ingest.replies as r
    where r.url = %(url)s and r.league = %(pipeline)s
    order by r.reply_id desc
    limit 1
)

with newest as (
    select
        reply_id,
        sha256,
        page
    from ingest.replies
    where url = %(url)s and league = %(pipeline)s
    order by reply_id desc
    limit 1
),

equal as (
    select reply_id from newest
    where (sha256, page) = (%(sha256)s, %(page)s::jsonb)
),

saved as (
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
    where not exists (select 1 from equal)
    returning reply_id
)

select reply_id from equal
union all
select reply_id from saved

insert into ingest.pages (topic, url, read_on)
select
    %(topic)s,
    unnest(%(urls)s::text[]) as url,
    %(today)s as read_on
on conflict (url, topic) do update
    set
        read_on = excluded.read_on,
        retries = pages.retries + (pages.url = any(%(retried)s::text[]))::integer,
        short_since = null

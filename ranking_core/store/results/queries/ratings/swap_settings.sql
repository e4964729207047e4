with earlier as (
    select settings_digest from results.publications
    where league = %(league)s
)

update results.publications set settings_digest = %(digest)s
where league = %(league)s and settings_digest is distinct from %(digest)s
returning (select earlier.settings_digest from earlier)

delete from staged
where case {cases} end is not null
returning
    file_row,
    case {cases} end as reason,
    (to_jsonb(staged) - 'file_row' - 'source' - 'reply_id')::text as content

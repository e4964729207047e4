select to_regrole('reporter') is not null

-- A row that lost can still give what the stored one lacks.
update {table} as stored set {column} = staged.{column}
from staged
where
    ({staged_key}) = ({stored_key})
    and stored.{leading} between %(lowest)s and %(highest)s
    and staged.is_outranked and stored.{column} is null and staged.{column} is not null

delete from staged as stored
using staged as new
where ({new_key}) = ({stored_key}) and new.ctid < stored.ctid

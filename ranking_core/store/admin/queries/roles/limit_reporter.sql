alter role reporter in database {database} set {setting} = {limit}

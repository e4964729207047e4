select count(distinct relation || ' ' || row_key)
from ingest.disagreements
where other_source = %(source)s and relation <> 'games'

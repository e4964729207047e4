"""The baseline for `rankings import`: `pandas.read_csv`, then one COPY into one table with one index.

Its arguments are the files, and RANKINGS_DATABASE_URL is where they go. It checks and converts nothing.
"""

import os
import sys
from io import BytesIO

import pandas as pd
import psycopg2

if __name__ == "__main__":
    rows = pd.concat([pd.read_csv(path) for path in sys.argv[1:]])
    types = {"i": "integer", "f": "real"}
    columns = ", ".join(f'"{name}" {types.get(dtype.kind, "text")}' for name, dtype in rows.dtypes.items())
    text = BytesIO()
    rows.to_csv(text, index=False, header=False)
    text.seek(0)
    with psycopg2.connect(os.environ["RANKINGS_DATABASE_URL"]) as connection, connection.cursor() as cursor:
        cursor.execute(f'create table plain ({columns}); create index on plain ("GAME_ID", "TEAM_ID")')
        cursor.copy_expert("copy plain from stdin (format csv)", text, size=2**18)

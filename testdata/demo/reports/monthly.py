import csv
import os

import psycopg


def export_markets():
    db = psycopg.connect(os.environ["DATABASE_URL"])
    rows = db.execute("SELECT country, count(*) FROM users GROUP BY 1")
    with open("/var/exports/markets.csv", "w") as out:
        csv.writer(out).writerows(rows)

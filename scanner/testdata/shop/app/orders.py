def revenue(cursor):
    cursor.execute("SELECT sum(total) FROM orders")
    return cursor.fetchone()[0]

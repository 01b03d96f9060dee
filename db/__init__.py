"""How it is stored: the connection, migrations, and a module of queries per group of tables."""

"""The host's tools, which work on the database from outside the running bot."""

"""Use cases for a server's admins and for the host."""

"""Every screen, picture and sentence that a player sees. Drawing one starts no work."""

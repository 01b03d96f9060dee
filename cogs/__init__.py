"""Discord. Each module here is an extension for one feature."""

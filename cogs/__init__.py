"""Discord. One cog per feature; `core` carries a click to its answer, and `ui` draws it."""

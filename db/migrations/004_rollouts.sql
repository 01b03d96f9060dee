-- What is left to do of a new season or an import. A server with steps here is closed.
CREATE TABLE steps (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    work     TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX steps_by_guild ON steps (guild_id);

-- Shows up a break that was taken while the host's clock ran ahead.
ALTER TABLE breaks ADD COLUMN since REAL NOT NULL DEFAULT 0;

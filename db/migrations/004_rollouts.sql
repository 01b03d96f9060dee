-- What is left to do of a new season or an import. A server with steps here is closed.
CREATE TABLE steps (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    work     TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX steps_by_guild ON steps (guild_id);

-- After an outage, those who were waiting may have gone, so the table does not deal by itself.
ALTER TABLE tables ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;

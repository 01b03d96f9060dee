-- Names move to a table from which they can be erased without a trace. db/names.py says how.
CREATE TABLE names (
    id       INTEGER PRIMARY KEY,
    user_id  INTEGER, -- NULL once the row has been emptied
    guild_id INTEGER,
    name     TEXT NOT NULL,
    avatar   TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_name ON names (user_id, guild_id) WHERE user_id IS NOT NULL;

INSERT INTO names (user_id, guild_id, name, avatar)
SELECT user_id, guild_id, name, avatar FROM bankrolls WHERE name != '';

INSERT OR IGNORE INTO names (user_id, guild_id, name, avatar)
SELECT admin_id, guild_id, admin_name, '' FROM ledger
WHERE admin_id IS NOT NULL AND admin_name != '' ORDER BY id DESC;

ALTER TABLE bankrolls DROP COLUMN avatar;
ALTER TABLE bankrolls DROP COLUMN name;
ALTER TABLE ledger DROP COLUMN admin_name;

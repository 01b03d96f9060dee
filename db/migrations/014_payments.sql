-- The key of each payment by another bot. It outlives a deleted bankroll, naming nobody, so that a
-- late retry does not pay again.
CREATE TABLE payments (
    guild_id     INTEGER NOT NULL,
    key_hash     BLOB NOT NULL, -- the key itself may hold a user's id
    cents        INTEGER NOT NULL,
    sets_balance INTEGER NOT NULL, -- 1 if cents is the new balance, and 0 if it is the change
    entry_id     INTEGER UNIQUE REFERENCES ledger ON DELETE SET NULL,
    PRIMARY KEY (guild_id, key_hash)
) STRICT, WITHOUT ROWID;

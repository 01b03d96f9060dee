CREATE TABLE tables (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    opener_id INTEGER,
    deals     INTEGER NOT NULL DEFAULT 0,
    round_id  INTEGER -- in play, or the last one played
) STRICT;

-- Who has asked to be dealt in. No money moves until the deal.
CREATE TABLE chairs (
    id          INTEGER PRIMARY KEY,
    table_id    INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    bet         INTEGER NOT NULL,
    left_out    TEXT, -- why, if the last deal passed them over
    UNIQUE (table_id, bankroll_id)
) STRICT;
CREATE UNIQUE INDEX one_chair ON chairs (bankroll_id) WHERE left_out IS NULL;

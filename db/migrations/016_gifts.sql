-- What a user has given and received in the server's day. It belongs to the user and not to their
-- bankroll, so that deleting that gives no second allowance.
CREATE TABLE gift_totals (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    given    INTEGER NOT NULL,
    received INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, day)
) STRICT, WITHOUT ROWID;

-- A day in these tables, and from now on in bankrolls and holds, is the server's own (db/days.py).

-- A day's questions are drawn when the first player asks for them.
CREATE TABLE challenges (
    guild_id  INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    preset    TEXT NOT NULL, -- a personal bankroll's choice of rules, or '' for the casino's
    rules     TEXT NOT NULL,
    questions TEXT NOT NULL, -- JSON, with the cost of every move
    PRIMARY KEY (guild_id, day, preset)
) STRICT;

-- An attempt belongs to a user, not to a bankroll, so that deleting one gives no second attempt.
CREATE TABLE attempts (
    guild_id    INTEGER NOT NULL,
    day         INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    preset      TEXT NOT NULL,
    answers     TEXT, -- NULL once the player has deleted their data
    score       INTEGER, -- NULL until the last answer
    streak      INTEGER NOT NULL,
    finished_at REAL,
    shared_at   REAL,
    PRIMARY KEY (guild_id, day, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX attempts_by_user ON attempts (user_id);

-- A player's last few answers in /practice.
CREATE TABLE drills (
    id          INTEGER PRIMARY KEY,
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    message_id  INTEGER NOT NULL,
    cards       TEXT NOT NULL,
    up          TEXT NOT NULL,
    moves       TEXT NOT NULL,
    move        TEXT NOT NULL,
    next_seed   INTEGER NOT NULL -- draws the drill that followed
) STRICT;
CREATE INDEX drills_by_bankroll ON drills (bankroll_id);

CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    state      TEXT NOT NULL, -- waiting, open, paying, over
    cancelled  INTEGER NOT NULL DEFAULT 0,
    starts_at  REAL NOT NULL,
    ends_at    REAL NOT NULL,
    terms      TEXT NOT NULL, -- JSON
    rules      TEXT NOT NULL,
    min_bet    INTEGER NOT NULL,
    max_bet    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    message_id INTEGER -- its standings
) STRICT;
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, starts_at);
CREATE UNIQUE INDEX one_tournament ON tournaments (guild_id) WHERE state != 'over';

-- A player's wallet in one tournament. After a deletion, the user's id stays until that ends.
CREATE TABLE entrants (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id       INTEGER,
    bankroll_id   INTEGER REFERENCES bankrolls ON DELETE SET NULL,
    stack         INTEGER NOT NULL DEFAULT 0 CHECK (stack >= 0), -- follows chip_ledger
    played        INTEGER NOT NULL DEFAULT 0,
    place         INTEGER, -- these three are set at the end
    score         INTEGER,
    payout        INTEGER NOT NULL DEFAULT 0,
    paid          INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, user_id)
) STRICT;
CREATE INDEX entrants_by_bankroll ON entrants (bankroll_id);
CREATE INDEX entrants_by_user ON entrants (user_id);

-- Chips have a ledger of their own, so that no sum of money can include them.
CREATE TABLE chip_ledger (
    id         INTEGER PRIMARY KEY,
    entrant_id INTEGER NOT NULL REFERENCES entrants,
    at         REAL NOT NULL,
    kind       TEXT NOT NULL,
    amount     INTEGER NOT NULL,
    round_id   INTEGER
) STRICT;
CREATE INDEX chips_by_entrant ON chip_ledger (entrant_id);
CREATE UNIQUE INDEX one_payout_of_chips ON chip_ledger (round_id) WHERE kind = 'payout';
CREATE TRIGGER ledger_moves_chips AFTER INSERT ON chip_ledger BEGIN
    UPDATE entrants SET stack = stack + NEW.amount WHERE id = NEW.entrant_id;
END;
CREATE TRIGGER chips_are_never_edited BEFORE UPDATE ON chip_ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
CREATE TRIGGER chips_go_only_with_their_bankroll BEFORE DELETE ON chip_ledger
WHEN (SELECT bankroll_id FROM entrants WHERE id = OLD.entrant_id) IS NOT NULL BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
ALTER TABLE seats ADD COLUMN entrant_id INTEGER;

-- The tournament or the purchase that an entry is for. Each moves money once in each way.
ALTER TABLE ledger ADD COLUMN event_id INTEGER;
CREATE UNIQUE INDEX once_per_event ON ledger (event_id, bankroll_id, kind) WHERE event_id IS NOT NULL;

CREATE TABLE rewards (
    guild_id INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    price    INTEGER,
    days     INTEGER,
    rank     INTEGER,
    PRIMARY KEY (guild_id, role_id)
) STRICT;

-- The roles that players are owed.
CREATE TABLE claims (
    id          INTEGER PRIMARY KEY,
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    role_id     INTEGER NOT NULL,
    source      TEXT NOT NULL, -- bought, rank, won
    days        INTEGER,
    until       REAL, -- the days count from when the role is given
    refundable  INTEGER NOT NULL DEFAULT 0, -- a purchase's price, until its role has been given
    UNIQUE (bankroll_id, role_id, source)
) STRICT;

-- What Discord has been asked for. A row goes once its role has been taken back.
CREATE TABLE grants (
    guild_id INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    state    TEXT NOT NULL, -- wanted, giving, given, theirs
    retry_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, role_id, user_id)
) STRICT;

CREATE TABLE role_faults (
    guild_id INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    fault    TEXT NOT NULL,
    at       REAL NOT NULL,
    PRIMARY KEY (guild_id, role_id)
) STRICT;

-- Messages that the bot has yet to post.
CREATE TABLE announcements (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL -- a tournament's id, or a season
) STRICT;

CREATE TABLE bans (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    reason   TEXT,
    PRIMARY KEY (guild_id, user_id)
) STRICT;

ALTER TABLE bankrolls ADD COLUMN bonus_streak INTEGER NOT NULL DEFAULT 1;

-- So that a redraw without a click keeps it.
ALTER TABLE live ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

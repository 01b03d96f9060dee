-- Money is whole cents. Times are seconds since 1970, and days are whole UTC days since then.

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- A server has a row once an admin has changed something. Guild 0 holds personal bankrolls.
CREATE TABLE casinos (
    guild_id INTEGER PRIMARY KEY,
    rules    TEXT NOT NULL,
    settings TEXT NOT NULL,
    season   INTEGER NOT NULL
) STRICT;

CREATE TABLE bankrolls (
    id          INTEGER PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    -- These three follow the ledger, by trigger.
    balance     INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0),
    last_entry  INTEGER NOT NULL DEFAULT 0,
    changed_at  REAL NOT NULL DEFAULT 0,
    preset      TEXT,
    coached     INTEGER NOT NULL DEFAULT 1,
    bonus_day   INTEGER NOT NULL DEFAULT 0,
    played_day  INTEGER NOT NULL DEFAULT 0,
    played      INTEGER NOT NULL DEFAULT 0,
    server_seed BLOB NOT NULL,
    next_seed   BLOB NOT NULL,
    phrase      TEXT NOT NULL DEFAULT 'blackjack',
    counter     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, guild_id)
) STRICT;
CREATE INDEX bankrolls_by_guild ON bankrolls (guild_id);

CREATE TABLE ledger (
    id          INTEGER PRIMARY KEY,
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    guild_id    INTEGER NOT NULL,
    at          REAL NOT NULL,
    kind        TEXT NOT NULL,
    amount      INTEGER NOT NULL,
    balance     INTEGER NOT NULL,
    round_id    INTEGER,
    admin_id    INTEGER,
    reason      TEXT
) STRICT;
CREATE INDEX ledger_by_bankroll ON ledger (bankroll_id);
CREATE INDEX ledger_by_guild ON ledger (guild_id);
CREATE INDEX ledger_by_admin ON ledger (admin_id) WHERE admin_id IS NOT NULL;
CREATE UNIQUE INDEX one_payout ON ledger (round_id, bankroll_id) WHERE kind = 'payout';

CREATE TRIGGER ledger_moves_money AFTER INSERT ON ledger BEGIN
    UPDATE bankrolls SET balance = balance + NEW.amount, last_entry = NEW.id, changed_at = NEW.at
    WHERE id = NEW.bankroll_id;
END;
-- admin_id may be blanked, when that admin has their data erased.
CREATE TRIGGER ledger_is_never_edited
BEFORE UPDATE OF id, bankroll_id, guild_id, at, kind, amount, balance, round_id, reason ON ledger
BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
CREATE TRIGGER ledger_goes_only_with_its_bankroll BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM bankrolls WHERE id = OLD.bankroll_id) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TABLE rounds (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    table_id INTEGER,
    dealt_at REAL NOT NULL,
    rules    TEXT NOT NULL,
    shuffle  INTEGER NOT NULL,
    moves    TEXT NOT NULL DEFAULT '',
    result   TEXT -- cards and payouts, once settled
) STRICT;

CREATE TABLE seats (
    id          INTEGER PRIMARY KEY,
    round_id    INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    place       INTEGER NOT NULL,
    bankroll_id INTEGER REFERENCES bankrolls ON DELETE SET NULL,
    ticket      INTEGER, -- from the button or command that placed the bet
    bet         INTEGER NOT NULL CHECK (bet > 0),
    commitment  BLOB NOT NULL,
    phrase      TEXT NOT NULL,
    counter     INTEGER NOT NULL,
    hand_key    BLOB NOT NULL, -- secret until the round is settled
    decisions   TEXT NOT NULL DEFAULT '[]',
    net         INTEGER, -- NULL while the round is open
    balance     INTEGER, -- after the round
    graded      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (round_id, place)
) STRICT;
CREATE INDEX seats_by_bankroll ON seats (bankroll_id);
CREATE INDEX seats_to_grade ON seats (id) WHERE net IS NOT NULL AND NOT graded;
CREATE UNIQUE INDEX one_open_round ON seats (bankroll_id) WHERE net IS NULL;
CREATE UNIQUE INDEX one_bet_per_ticket ON seats (ticket, bankroll_id) WHERE ticket IS NOT NULL;

-- An open solo round or an open table: when it next acts by itself, and its message.
CREATE TABLE live (
    id          INTEGER PRIMARY KEY,
    due         REAL NOT NULL,
    stale       INTEGER NOT NULL DEFAULT 0, -- its message needs redrawing
    hinted_step INTEGER,
    channel_id  INTEGER NOT NULL,
    message_id  INTEGER,
    token       TEXT NOT NULL,
    token_at    REAL NOT NULL
) STRICT;

CREATE TABLE revealed_seeds (
    id          INTEGER PRIMARY KEY,
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    commitment  BLOB NOT NULL,
    seed        BLOB NOT NULL,
    UNIQUE (bankroll_id, commitment)
) STRICT;

-- Running totals for each season, so that no statistic has to read a player's hands.
CREATE TABLE records (
    guild_id      INTEGER NOT NULL,
    season        INTEGER NOT NULL,
    bankroll_id   INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    ranked        INTEGER NOT NULL DEFAULT 1,
    hands         INTEGER NOT NULL DEFAULT 0,
    wins          INTEGER NOT NULL DEFAULT 0,
    ties          INTEGER NOT NULL DEFAULT 0,
    naturals      INTEGER NOT NULL DEFAULT 0,
    streak        INTEGER NOT NULL DEFAULT 0, -- below zero for losses
    best_streak   INTEGER NOT NULL DEFAULT 0,
    worst_streak  INTEGER NOT NULL DEFAULT 0,
    peak          INTEGER NOT NULL DEFAULT 0,
    restarts      INTEGER NOT NULL DEFAULT 0,
    net           INTEGER NOT NULL DEFAULT 0,
    graded        INTEGER NOT NULL DEFAULT 0,
    decisions     INTEGER NOT NULL DEFAULT 0,
    correct       INTEGER NOT NULL DEFAULT 0,
    mistakes      INTEGER NOT NULL DEFAULT 0,
    expected      REAL NOT NULL DEFAULT 0, -- the net of perfect play: an average, not money
    variance      REAL NOT NULL DEFAULT 0,
    final_balance INTEGER, -- once the season has ended
    PRIMARY KEY (guild_id, season, bankroll_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_by_bankroll ON records (bankroll_id);

CREATE TABLE habits (
    bankroll_id INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    hand        TEXT NOT NULL, -- a chart's row, or 'insurance'
    up          INTEGER NOT NULL,
    move        TEXT NOT NULL,
    times       INTEGER NOT NULL,
    cost        INTEGER NOT NULL,
    misses      INTEGER NOT NULL, -- practice raises and lowers it
    PRIMARY KEY (bankroll_id, hand, up, move)
) STRICT, WITHOUT ROWID;

CREATE TABLE breaks (user_id INTEGER PRIMARY KEY, until REAL NOT NULL) STRICT;

-- All that outlives a player's deletion, apart from a break. Each part is dropped as it lapses.
CREATE TABLE holds (
    user_id         INTEGER NOT NULL,
    guild_id        INTEGER NOT NULL,
    unranked_season INTEGER,
    bonus_day       INTEGER,
    played_day      INTEGER,
    played          INTEGER,
    balance         INTEGER,
    balance_until   REAL,
    PRIMARY KEY (user_id, guild_id)
) STRICT;

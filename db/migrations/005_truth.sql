-- For a link to a game's message. 0 is a DM.
ALTER TABLE live ADD COLUMN server_id INTEGER NOT NULL DEFAULT 0;
UPDATE live SET server_id = coalesce(
    (SELECT guild_id FROM tables WHERE id = live.id),
    (SELECT guild_id FROM rounds WHERE id = live.id), 0);

ALTER TABLE bankrolls ADD COLUMN avatar TEXT NOT NULL DEFAULT '';

-- The message whose button placed the bet, and what moves have added to an open bet.
ALTER TABLE seats ADD COLUMN message_id INTEGER;
ALTER TABLE seats ADD COLUMN raised INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET raised = -bet - (
    SELECT sum(amount) FROM ledger WHERE bankroll_id = seats.bankroll_id AND round_id = seats.round_id
) WHERE net IS NULL;

-- Which of Confirm and Cancel came first on a message.
CREATE TABLE answers (
    message_id INTEGER PRIMARY KEY,
    confirmed  INTEGER NOT NULL,
    at         REAL NOT NULL
) STRICT;

-- An imported player has played elsewhere, and so has a place by bankroll.
ALTER TABLE records ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
UPDATE records SET imported = 1 WHERE bankroll_id IN (
    SELECT bankroll_id FROM ledger WHERE kind = 'import');
UPDATE records SET peak = max(peak, (SELECT balance FROM bankrolls WHERE id = bankroll_id))
WHERE final_balance IS NULL;

-- A habit's latest example, for drills. Hands with a mistake are graded again, by the chart.
ALTER TABLE habits ADD COLUMN cards TEXT;
ALTER TABLE habits ADD COLUMN moves TEXT;
UPDATE seats SET graded = 0 WHERE graded AND EXISTS (
    SELECT 1 FROM json_each(decisions) WHERE json_extract(value, '$.loss') > 0);

-- What admins did to a bankroll that has since been erased. It names no player.
CREATE TABLE former_entries (
    id       INTEGER PRIMARY KEY, -- as it was in the ledger, which does not use it again
    guild_id INTEGER NOT NULL,
    at       REAL NOT NULL,
    kind     TEXT NOT NULL,
    amount   INTEGER NOT NULL,
    admin_id INTEGER,
    to_self  INTEGER NOT NULL
) STRICT;
CREATE INDEX former_entries_by_guild ON former_entries (guild_id);
CREATE INDEX admins_changes ON ledger (guild_id) WHERE kind IN ('give', 'take', 'reset', 'season');

-- Most clients show a mention of someone whom they have not loaded as a number.
ALTER TABLE ledger ADD COLUMN admin_name TEXT;

-- The interaction whose answer is about to become a game's message.
ALTER TABLE live ADD COLUMN asked_id INTEGER NOT NULL DEFAULT 0;

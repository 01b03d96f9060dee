-- Waits between attempts are kept in memory, where a wrong clock cannot reach them.
ALTER TABLE grants DROP COLUMN retry_at;
CREATE INDEX claims_by_expiry ON claims (until) WHERE until IS NOT NULL;

-- Set while Discord refuses the post, so that admins can be told.
ALTER TABLE announcements ADD COLUMN obstacle TEXT;
CREATE INDEX announcements_by_guild ON announcements (guild_id);
-- The last edit of a tournament's standings is owed apart from its podium.
INSERT OR IGNORE INTO announcements (id, guild_id, channel_id, language, kind, subject)
SELECT id - 1, guild_id, channel_id, language, 'final-standings', subject
FROM announcements WHERE kind = 'tournament-ended';

-- A deleted player's bankroll has a negative user id until its hands and ledger are gone.
DROP TRIGGER ledger_goes_only_with_its_bankroll;
CREATE TRIGGER ledger_goes_only_with_its_bankroll BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM bankrolls WHERE id = OLD.bankroll_id AND user_id >= 0) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- An import counts among the admins' changes.
DROP INDEX admins_changes;
CREATE INDEX admins_changes ON ledger (guild_id)
WHERE kind IN ('give', 'take', 'reset', 'season', 'import');

-- Earlier formats stored every setting, so a wait of 0 may be the default or an admin's choice. It
-- is read as the default, since that cannot mint chips.
UPDATE casinos SET settings = json_remove(settings, '$.restart_minutes')
WHERE json_extract(settings, '$.restart_minutes') = 0;

INSERT INTO casinos
SELECT guild_id, '{}', '{"channels": [], "has_prices": true}', 1 FROM (
    SELECT guild_id FROM rewards WHERE price
    UNION SELECT guild_id FROM tournaments WHERE state != 'over' AND json_extract(terms, '$.fee')
    UNION SELECT guild_id FROM payments
) WHERE true
ON CONFLICT DO UPDATE SET settings = json_set(settings, '$.has_prices', json('true'));

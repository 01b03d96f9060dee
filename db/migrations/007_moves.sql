-- A letter for each move, which says who made it. A seat's decisions are written when it is graded.
ALTER TABLE rounds ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
-- The decks that the server's chart is for, where a full table is dealt from more.
ALTER TABLE rounds ADD COLUMN chart_decks INTEGER;
UPDATE rounds SET chart_decks = (
    SELECT max(json_extract(value, '$.decks')) FROM seats, json_each(decisions)
    WHERE round_id = rounds.id
) WHERE id IN (SELECT round_id FROM tables);

-- A round that ended without a click, until its player has been shown the result.
ALTER TABLE bankrolls ADD COLUMN unseen_round INTEGER;

-- Players keep their chairs from one round to the next.
ALTER TABLE chairs ADD COLUMN has_bet INTEGER NOT NULL DEFAULT 1;
DROP INDEX one_chair;
CREATE UNIQUE INDEX one_chair ON chairs (bankroll_id) WHERE left_out IS NULL AND has_bet;
INSERT OR IGNORE INTO chairs (table_id, bankroll_id, bet, has_bet)
SELECT t.id, bankroll_id, bet, 0 FROM tables t JOIN seats USING (round_id)
WHERE bankroll_id IS NOT NULL ORDER BY place;
-- Database 6 let newcomers take every seat, so a table with some has no room to keep them all.
DELETE FROM chairs WHERE NOT has_bet AND table_id IN (
    SELECT table_id FROM chairs WHERE left_out IS NULL GROUP BY table_id HAVING count(*) > 7);

CREATE TABLE badges (
    bankroll_id  INTEGER NOT NULL REFERENCES bankrolls ON DELETE CASCADE,
    badge        TEXT NOT NULL,
    earned_at    REAL NOT NULL,
    is_announced INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (bankroll_id, badge)
) STRICT, WITHOUT ROWID;
CREATE INDEX badges_to_announce ON badges (bankroll_id) WHERE NOT is_announced;

-- What a seat's result notes, so that drawing it again says the same.
ALTER TABLE seats ADD COLUMN streak INTEGER NOT NULL DEFAULT 0; -- below zero for losses
ALTER TABLE seats ADD COLUMN is_best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN new_badges TEXT NOT NULL DEFAULT '';

ALTER TABLE records ADD COLUMN right_in_a_row INTEGER NOT NULL DEFAULT 0;

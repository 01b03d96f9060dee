-- How many of an entrant's hands the clock or the house finished. They do not count towards a place.
ALTER TABLE entrants ADD COLUMN timed_out INTEGER NOT NULL DEFAULT 0;

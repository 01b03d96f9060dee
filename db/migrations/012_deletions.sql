-- Each /mydata delete, for a restore to repeat. A backup may be of any age, so no row is dropped.
CREATE TABLE deletions (
    id          BLOB PRIMARY KEY,
    salt        BLOB NOT NULL,
    fingerprint BLOB NOT NULL -- of the user's id
) STRICT, WITHOUT ROWID;

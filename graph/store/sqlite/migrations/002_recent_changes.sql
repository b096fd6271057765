-- +goose Up
-- An id matters only while its change is being sent, so the old ones can go.
DROP TABLE changes;

CREATE TABLE changes (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE
) STRICT;

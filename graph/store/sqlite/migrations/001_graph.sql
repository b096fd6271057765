-- +goose Up
CREATE TABLE nodes (
    key      TEXT NOT NULL PRIMARY KEY,
    label    TEXT NOT NULL,
    revision INTEGER NOT NULL,
    data     TEXT NOT NULL
) STRICT;

CREATE TABLE edges (
    from_key TEXT NOT NULL,
    type     TEXT NOT NULL,
    to_key   TEXT NOT NULL,
    via      TEXT NOT NULL,
    PRIMARY KEY (from_key, type, to_key, via)
) STRICT, WITHOUT ROWID;

CREATE INDEX edges_in ON edges (to_key, type, from_key, via);

CREATE TABLE events (
    seq  INTEGER PRIMARY KEY,
    data TEXT NOT NULL
) STRICT;

CREATE TABLE history (
    about TEXT NOT NULL,
    seq   INTEGER NOT NULL,
    PRIMARY KEY (about, seq)
) STRICT, WITHOUT ROWID;

CREATE TABLE changes (id TEXT NOT NULL PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE log (id TEXT NOT NULL) STRICT;

INSERT INTO log VALUES (lower(hex(randomblob(16))));

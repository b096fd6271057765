-- +goose Up
-- Times are milliseconds since 1970, by the database's clock.
CREATE TABLE host_turn (
    host       text PRIMARY KEY,
    next_at    bigint NOT NULL,
    held_until bigint NOT NULL,
    failures   integer NOT NULL DEFAULT 0,
    failed_at  bigint NOT NULL DEFAULT 0,
    problem    text NOT NULL DEFAULT ''
);

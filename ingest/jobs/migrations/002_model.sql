-- +goose Up
-- A day is a date in UTC.
CREATE TABLE model_budget (
    day    text PRIMARY KEY,
    tokens bigint NOT NULL
);

-- A request is named by its hash, so that no row holds a key.
CREATE TABLE model_reply (
    request text PRIMARY KEY,
    reply   text NOT NULL,
    day     text NOT NULL
);
CREATE INDEX model_reply_by_day ON model_reply (day);

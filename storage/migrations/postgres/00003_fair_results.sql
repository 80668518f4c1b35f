-- Format 3, as in SQLite's migration of the same name.

-- +goose Up

ALTER TABLE days ADD COLUMN restored BIGINT NOT NULL DEFAULT 0;

-- PostgreSQL alone has what follows.

-- Its one row says where the bot last found this data, or is empty before the
-- first start. Data that turns up anywhere else has been restored.
CREATE TABLE home (
    place TEXT COLLATE "C" NOT NULL
);
INSERT INTO home VALUES ('');

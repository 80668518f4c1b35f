-- Format 3. The conventions of format 1 hold.

-- +goose Up

-- Set on a contest that was open in a backup when that backup was restored.
ALTER TABLE days ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

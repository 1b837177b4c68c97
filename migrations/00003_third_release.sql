-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA user_version = 3;

-- Events with a calendar.

-- Melee and Blitz.

-- Achievements and puzzles.

-- The club. None of this is exported.
ALTER TABLE club_keys ADD COLUMN came_from TEXT NOT NULL DEFAULT ''
  /* The key or device whose invitation added this one. A device is a row whose fingerprint is device:HASH-OF-ITS-TOKEN. */;

CREATE TABLE club_blocked_keys (
  -- The keys and devices that the organiser removed. They cannot join an open club until they are invited or added.
  fingerprint TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

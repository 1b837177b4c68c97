-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA user_version = 3;

-- Events with a calendar.

-- Melee and Blitz.

-- Achievements and puzzles.

-- The club. None of this is exported.

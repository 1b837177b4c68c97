-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA user_version = 3;

-- Events with a calendar.

-- Melee and Blitz.

-- Achievements and puzzles.

CREATE TABLE derived_achievements (
  -- Each person's highest figure for an achievement, or for a part of one. It is earned when they add up to the goal.
  player_id   INTEGER NOT NULL,
  achievement TEXT NOT NULL,
  part        TEXT NOT NULL,
  figure      INTEGER NOT NULL,
  goal        INTEGER NOT NULL,
  title       TEXT NOT NULL,
  reached_at  INTEGER NOT NULL,
  game_id     INTEGER NOT NULL,
  PRIMARY KEY (player_id, achievement, part)
) STRICT, WITHOUT ROWID;

CREATE VIEW achievements AS
  -- One row per achievement that a person has earned.
  SELECT p.name AS player, achievement, title,
    strftime('%Y-%m-%d %H:%M:%f', max(reached_at) / 1000.0, 'unixepoch') AS earned_at, game_id
  FROM derived_achievements JOIN players p ON p.id = player_id
  GROUP BY player_id, achievement HAVING sum(figure) >= goal;

CREATE TABLE puzzle_records (
  -- How far each player has come with puzzles. A puzzle follows from its player, number and level.
  player_id  INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
  number     INTEGER NOT NULL, -- of the puzzle that is set now, from 1
  level      INTEGER NOT NULL,
  misses     INTEGER NOT NULL, -- wrong swaps tried in it
  rating     REAL NOT NULL,
  deviation  REAL NOT NULL CHECK (deviation > 0),
  volatility REAL NOT NULL CHECK (volatility > 0),
  solved     INTEGER NOT NULL,
  streak     INTEGER NOT NULL, -- solved at the first try, in a row
  solved_on  TEXT NOT NULL     -- the local day of the latest, as 2026-03-01, or ''
) STRICT;

-- The club. None of this is exported.
ALTER TABLE club_keys ADD COLUMN came_from TEXT NOT NULL DEFAULT ''
  /* The key or device whose invitation added this one. A device is a row whose fingerprint is device:HASH-OF-ITS-TOKEN. */;

CREATE TABLE club_blocked_keys (
  -- The keys and devices that the organiser removed. They cannot join an open club until they are invited or added.
  fingerprint TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA user_version = 3;

-- tmge removes this row as it fills the derived tables. It stays if goose runs this file.
INSERT INTO about_tmge VALUES ('Not ready: totals and ratings are incomplete until the next tmge command.');

DROP VIEW swaps;
CREATE VIEW swaps AS
  -- One row per swap of a finished game. The review's columns are NULL until it has one.
  -- Only a swap has a digit in its text, and each level takes its moves_used of the seat's swaps.
  -- Of SQLite's JSON functions, 3.40 allows a view only json_each when trusted_schema is off.
  SELECT g.id AS game_id, g.game, s.seat, p.name AS player, l.level, swap.key + 1 AS number,
    (SELECT value FROM json_each(swap.value) WHERE key = 1) AS move,
    (SELECT value / 1000.0 FROM json_each(swap.value) WHERE key = 2) AS seconds, r.best, r.loss, r.verdict,
    r.stake, nullif(r.miss, '') AS miss, nullif(r.why, '') AS why
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
    CROSS JOIN levels l ON l.game_id = s.game_id AND l.seat = s.seat
    CROSS JOIN json_each((
      SELECT '[' || group_concat(move) || ']' FROM (
        SELECT row_number() OVER () AS nth, m.value AS move
        FROM game_moves, json_each(moves) m
        WHERE game_id = l.game_id AND m.value GLOB '?' || l.seat || ',"*[0-9]*",*')
      WHERE nth - (SELECT total(moves_used) FROM levels WHERE game_id = l.game_id AND seat = l.seat AND level < l.level)
        BETWEEN 1 AND l.moves_used)) swap
    LEFT JOIN derived_swaps r ON r.game_id = l.game_id AND r.seat = l.seat AND r.level = l.level AND r.number = swap.key + 1
  WHERE +g.finished_at IS NOT NULL AND NOT g.void;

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

-- +goose Down
-- There is no such table, so this fails with its name for a message.
SELECT * FROM "a ledger cannot go back to an earlier schema. Restore the backup that tmge took before the upgrade";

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

ALTER TABLE events ADD COLUMN sprint /* it is a sprint, whatever kind says; its games have the fixture KEY/sprint */
  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN imported /* another ledger made it, and keeps its calendar */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN calendar /* JSON, as in an export; NULL without dates */ TEXT;
ALTER TABLE events ADD COLUMN redated /* JSON, as in an export: times from a wrong clock, corrected */ TEXT;
ALTER TABLE event_entrants ADD COLUMN disqualified INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_entrants ADD COLUMN entered_at /* 0 unless they came after the draw */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_entrants ADD COLUMN takes_bye_of /* the seed whom a latecomer to a knock-out meets */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_entrants ADD COLUMN points_at_end /* of an attempt that its sprint's end cut short */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_awards ADD COLUMN reason /* why a deadline decided so, perhaps for nobody; '' for the organiser */ TEXT NOT NULL DEFAULT '';
ALTER TABLE derived_fixtures ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE derived_fixtures ADD COLUMN due_at /* 0 without a deadline */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE derived_fixtures ADD COLUMN last_call_at /* when a quarter of the time is left */ INTEGER NOT NULL DEFAULT 0;
ALTER TABLE derived_fixtures ADD COLUMN awaits_first INTEGER NOT NULL DEFAULT 0;
ALTER TABLE derived_fixtures ADD COLUMN awaits_second INTEGER NOT NULL DEFAULT 0;
CREATE INDEX derived_fixtures_due ON derived_fixtures (event, due_at) WHERE due_at > 0 AND (status = 'ready' OR status = 'playing');

DROP VIEW fixtures;
CREATE VIEW fixtures AS
  -- One row per fixture of an event, or attempt in a sprint. A side that is not known is NULL, and comes second.
  -- waiting_for is a JSON list of names.
  WITH names AS NOT MATERIALIZED (
    SELECT e.event, e.seed, coalesce(p.name, e.last_name) AS name FROM event_entrants e LEFT JOIN players p ON p.id = e.player_id)
  SELECT v.name AS event, iif(v.sprint, 'sprint', v.kind) AS kind, v.game, f.round,
    (SELECT name FROM names WHERE event = f.event AND seed = iif(f.first = 0, f.second, f.first)) AS player,
    (SELECT name FROM names WHERE event = f.event AND seed = iif(f.first = 0, 0, f.second)) AS opponent,
    f.status, (SELECT name FROM names WHERE event = f.event AND seed = f.winner) AS winner,
    strftime('%Y-%m-%d %H:%M:%f', nullif(f.due_at, 0) / 1000.0, 'unixepoch') AS due_at,
    (SELECT '[' || coalesce(group_concat('"' || replace(replace(name, '\', '\\'), '"', '\"') || '"'), '') || ']'
      FROM names WHERE event = f.event AND seed IN (f.first * f.awaits_first, f.second * f.awaits_second)) AS waiting_for
  FROM events v JOIN derived_fixtures f ON f.event = v.key;

CREATE VIEW standings AS
  -- One row per entrant of an event. Until a sprint's attempt is over, its score is that of the levels ended.
  WITH sides AS (
    SELECT event, first AS seed, second AS rival, round, status, winner, first_score AS score FROM derived_fixtures
    UNION ALL SELECT event, second, first, round, status, winner, 0 FROM derived_fixtures),
  results AS (
    SELECT *, iif(status IN ('played', 'awarded') AND rival > 0, iif(winner = seed, 3, winner = 0), NULL) AS points FROM sides),
  totals AS (
    SELECT e.event, e.seed, e.player_id, e.last_name, e.disqualified, count(*) FILTER (WHERE r.points = 3) AS wins,
      count(*) FILTER (WHERE r.points = 1) AS ties, count(*) FILTER (WHERE r.points = 0) AS losses, coalesce(sum(r.points), 0) AS points,
      max(r.score) FILTER (WHERE r.status IN ('playing', 'played')) AS score,
      max(r.round) FILTER (WHERE iif(r.status = 'waiting', e.withdrawn, r.status NOT IN ('ready', 'playing') AND r.winner <> e.seed)) AS out_in
    FROM event_entrants e LEFT JOIN results r USING (event, seed) GROUP BY 1, 2),
  among AS (
    SELECT r.event, r.seed, total(r.points) AS points FROM results r JOIN totals a USING (event, seed)
      JOIN totals b ON b.event = r.event AND b.seed = r.rival AND b.points = a.points GROUP BY 1, 2)
  SELECT v.name AS event, iif(v.sprint, 'sprint', v.kind) AS kind, v.game,
    rank() OVER (PARTITION BY t.event ORDER BY
      iif(t.disqualified, NULL, iif(v.sprint, coalesce(t.score, -1), iif(v.kind = 'league', t.points, coalesce(t.out_in, 99)))) DESC,
      iif(v.kind = 'league' AND NOT t.disqualified, coalesce(m.points, 0) * 1000 + t.wins, 0) DESC) AS rank,
    coalesce(p.name, t.last_name) AS player, iif(v.sprint, t.score IS NOT NULL, t.wins + t.ties + t.losses) AS played,
    t.wins, t.ties, t.losses, t.points, iif(v.sprint, coalesce(t.score, 0), NULL) AS score
  FROM totals t JOIN events v ON v.key = t.event LEFT JOIN among m USING (event, seed) LEFT JOIN players p ON p.id = t.player_id;

CREATE VIEW matches AS
  -- One row per side of a match of Paper, Rock, Scissors. The last two columns are NULL until it is won.
  SELECT sitting_id, player, opponent, wins, opponent_wins,
    iif(wins >= needed, 'win', iif(opponent_wins >= needed, 'loss', NULL)) AS outcome,
    iif(max(wins, opponent_wins) >= needed, strftime('%Y-%m-%d %H:%M:%f', last_round / 1000.0, 'unixepoch'), NULL) AS finished_at
  FROM (
    SELECT g.sitting_id, p.name AS player, rival.name AS opponent, g.wins AS needed, max(g.finished_at) AS last_round,
      sum(s.outcome = 'win') AS wins, sum(s.outcome = 'loss') AS opponent_wins
    FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
      JOIN seats o ON o.game_id = s.game_id AND o.seat = 3 - s.seat JOIN players rival ON rival.id = o.player_id
    WHERE g.wins > 0 AND NOT g.void GROUP BY g.sitting_id, s.player_id);

-- Melee and Blitz.

CREATE TABLE rounds (
  -- Each seat's choice in each round of a finished Melee. Its arms are in knights, without a name.
  game_id   INTEGER NOT NULL,
  seat      INTEGER NOT NULL,
  round     INTEGER NOT NULL,
  choice    TEXT NOT NULL,
  hitpoints INTEGER NOT NULL,
  stamina   INTEGER NOT NULL,
  PRIMARY KEY (game_id, round, seat),
  FOREIGN KEY (game_id, seat) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE VIEW melee_rounds AS
  -- One row per seat of a round of a finished Melee, with the hitpoints and stamina that the round left.
  SELECT r.game_id, r.round, r.seat, p.name AS player, r.choice, r.hitpoints, r.stamina
  FROM rounds r JOIN games g ON g.id = r.game_id
    JOIN seats s ON s.game_id = r.game_id AND s.seat = r.seat JOIN players p ON p.id = s.player_id
  WHERE NOT g.void;

DROP VIEW duels;
CREATE VIEW duels AS
  -- One row per knight of a duel of KnightFight.
  SELECT r.game_id, r.seat, r.player, k.name AS knight, k.weapon, k.armor, k.hitpoints,
    r.score AS hitpoints_left, r.outcome, r.finished_at
  FROM knights k JOIN results r ON r.game_id = k.game_id AND r.seat = k.seat
  WHERE r.game = 'knightfight';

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

CREATE TABLE club_moderators (
  -- The members who may run events, void games, and invite and remove members.
  player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE
) STRICT;

CREATE TABLE club_inbox (
  -- What has happened, for the members' screens. An item about a game, a challenge or an event holds only while that does.
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  player_id    INTEGER REFERENCES players ON DELETE CASCADE, -- NULL if it is for everyone
  type         TEXT NOT NULL,
  text         TEXT NOT NULL,    -- JSON, or a sentence if the type is ''
  at           INTEGER NOT NULL, -- 0 if it holds until it is removed
  game_id      INTEGER NOT NULL,
  challenge_id INTEGER NOT NULL,
  event        TEXT NOT NULL,
  key          TEXT NOT NULL,    -- tells apart the items of an event, or else of a type
  channel      INTEGER NOT NULL  -- it is for the club's channel, and for no screen
) STRICT;
INSERT INTO club_inbox SELECT id, player_id, '', text, 0, 0, 0, '', '', 0 FROM club_news;
DROP TABLE club_news;

CREATE TABLE club_destinations (
  -- Where the server posts what is in club_inbox, and how far it has come.
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  player_id     INTEGER REFERENCES players ON DELETE CASCADE, -- NULL for the club's channel
  sealed_url    BLOB NOT NULL,              -- encrypted with the key in the file LEDGER.notify-key
  host          TEXT NOT NULL,
  format        TEXT NOT NULL,
  added_at      INTEGER NOT NULL,
  sent_up_to    INTEGER NOT NULL,           -- the last item that is dealt with
  message_id    TEXT NOT NULL DEFAULT '',   -- of the message that is being sent, which has the next items
  message_up_to INTEGER NOT NULL DEFAULT 0,
  message_at    INTEGER NOT NULL DEFAULT 0,
  error         TEXT NOT NULL DEFAULT '',   -- '' unless the last post failed
  failures      INTEGER NOT NULL DEFAULT 0, -- in a row
  succeeded_at  INTEGER NOT NULL DEFAULT 0,
  failed_at     INTEGER NOT NULL DEFAULT 0,
  retry_at      INTEGER NOT NULL DEFAULT 0
) STRICT;

ALTER TABLE club_visits ADD COLUMN news_id /* the last item that the member has been shown */ INTEGER NOT NULL DEFAULT 0;

-- +goose Down
-- There is no such table, so this fails with its name for a message.
SELECT * FROM "a ledger cannot go back to an earlier schema. Restore the backup that tmge took before the upgrade";

-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA application_id = 1953326949; -- "tmge"
PRAGMA user_version = 1;

CREATE TABLE about_tmge (
  -- Marks this file as a tmge ledger, also after `.dump`, which loses application_id.
  about TEXT NOT NULL
) STRICT;
INSERT INTO about_tmge VALUES
  ('A tmge ledger. Query the views: results, level_results, prs_rounds, duels, leaderboard.'),
  ('Times in tables are milliseconds since 1970-01-01 UTC.'),
  ('Tables named derived_* follow from the others; `tmge db check --repair` rebuilds them.');

CREATE TABLE players (
  -- Everyone who can take a seat. The columns name and is_bot are stable.
  id     INTEGER PRIMARY KEY,
  name   TEXT NOT NULL CHECK (name <> ''), -- the current name
  is_bot INTEGER NOT NULL CHECK (is_bot IN (0, 1))
) STRICT;
INSERT INTO players VALUES (1, 'Computer', 1), (2, 'Computer (medium)', 1), (3, 'Computer (hard)', 1);

CREATE TABLE player_names (
  -- Every name that a player has had. Imports match players by these.
  key        TEXT NOT NULL, -- the name without letter case, Unicode form or extra spaces
  generation INTEGER NOT NULL CHECK (generation >= 0), -- rises when a former name goes to someone else
  player_id  INTEGER NOT NULL REFERENCES players,
  name       TEXT NOT NULL,
  given_at   INTEGER NOT NULL, -- time of the rename or merge; 0 for a first name
  PRIMARY KEY (key, generation)
) STRICT, WITHOUT ROWID;
INSERT INTO player_names VALUES
  ('computer', 0, 1, 'Computer', 0),
  ('computer (medium)', 0, 2, 'Computer (medium)', 0),
  ('computer (hard)', 0, 3, 'Computer (hard)', 0);

CREATE TABLE games (
  -- One round, duel or match-3 game, finished or not.
  id          INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice
  sitting_id  INTEGER NOT NULL, -- the id of the sitting's first stored game
  sitting_key TEXT NOT NULL,    -- random; with number, it names the game in every ledger
  number      INTEGER NOT NULL CHECK (number >= 1), -- its place in the sitting
  game        TEXT NOT NULL,    -- prs, knightfight, bejeweled, candycrush
  rules       INTEGER NOT NULL CHECK (rules >= 1),
  seed        INTEGER NOT NULL, -- in a daily challenge, the date as 20260301
  daily       INTEGER NOT NULL CHECK (daily IN (0, 1)),
  seed_chosen INTEGER NOT NULL CHECK (seed_chosen IN (0, 1)),
  relaxed     INTEGER NOT NULL CHECK (relaxed IN (0, 1)),
  staged      INTEGER NOT NULL CHECK (staged IN (0, 1)), -- the player defined the computer's knight
  started_at  INTEGER NOT NULL,
  played_at   INTEGER NOT NULL, -- the last move
  finished_at INTEGER,          -- NULL while unfinished
  void        INTEGER NOT NULL CHECK (void IN (0, 1)),
  void_set_at INTEGER NOT NULL, -- the last void or undo; 0 if none
  rated       INTEGER GENERATED ALWAYS AS (NOT (seed_chosen OR relaxed OR staged)),
  UNIQUE (sitting_key, number)
) STRICT;
CREATE INDEX games_by_finish ON games (finished_at, game);
CREATE INDEX games_daily ON games (seed) WHERE daily;

CREATE TABLE game_moves (
  -- With its seed and rules, the moves replay a game. Seats, knights and levels follow from them.
  game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
  moves   TEXT NOT NULL -- JSON: [[seat, "move", milliseconds], ...]
) STRICT;

CREATE TABLE seats (
  -- Who sat in a game, and how it went for them.
  game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat      INTEGER NOT NULL CHECK (seat IN (1, 2)),
  player_id INTEGER NOT NULL REFERENCES players,
  score     INTEGER NOT NULL CHECK (score >= 0),
  outcome   TEXT CHECK (outcome = 'win' OR outcome = 'loss' OR outcome = 'tie' OR outcome = 'solo'), -- NULL while unfinished
  throw     TEXT CHECK (throw = 'paper' OR throw = 'rock' OR throw = 'scissors'), -- only in prs
  PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id);

CREATE TABLE knights (
  -- Each knight as it entered a duel. The hitpoints left are the seat's score.
  game_id   INTEGER NOT NULL,
  seat      INTEGER NOT NULL,
  name      TEXT NOT NULL,
  weapon    TEXT NOT NULL,
  armor     TEXT NOT NULL,
  hitpoints INTEGER NOT NULL CHECK (hitpoints > 0),
  PRIMARY KEY (game_id, seat),
  FOREIGN KEY (game_id, seat) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE levels (
  -- Each match-3 level that a seat finished.
  game_id         INTEGER NOT NULL,
  seat            INTEGER NOT NULL,
  level           INTEGER NOT NULL CHECK (level >= 1),
  points          INTEGER NOT NULL CHECK (points >= 0), -- tiles cleared
  score           INTEGER NOT NULL CHECK (score >= 0),  -- points and bonus
  target          INTEGER NOT NULL,
  cleared         INTEGER NOT NULL CHECK (cleared IN (0, 1)),
  moves_used      INTEGER NOT NULL,
  hints_used      INTEGER NOT NULL,
  millis_used     INTEGER NOT NULL, -- on the game's clock
  rockets         INTEGER NOT NULL, -- special tiles made
  bombs           INTEGER NOT NULL,
  sprinkles       INTEGER NOT NULL,
  longest_cascade INTEGER NOT NULL, -- most steps from one swap
  finished_at     INTEGER NOT NULL,
  PRIMARY KEY (game_id, seat, level),
  FOREIGN KEY (game_id, seat) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_results (
  -- Each player's finished games in the order played. Like every derived table, it leaves out void games.
  player_id      INTEGER NOT NULL,
  game           TEXT NOT NULL,
  finished_at    INTEGER NOT NULL,
  sitting_key    TEXT NOT NULL,
  number         INTEGER NOT NULL,
  game_id        INTEGER NOT NULL,
  seat           INTEGER NOT NULL,
  relaxed        INTEGER NOT NULL,
  score          INTEGER NOT NULL,
  outcome        TEXT,
  throw          TEXT,
  opponent_id    INTEGER, -- NULL in a solo game
  opponent_score INTEGER,
  PRIMARY KEY (player_id, game, finished_at, sitting_key, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_totals (
  -- All-time totals of finished games.
  game        TEXT NOT NULL,
  player_id   INTEGER NOT NULL,
  played      INTEGER NOT NULL,
  first_seats INTEGER NOT NULL, -- games played in seat 1; its sum counts each game once
  wins        INTEGER NOT NULL,
  losses      INTEGER NOT NULL,
  ties        INTEGER NOT NULL,
  best_score  INTEGER, -- NULL if every game was relaxed
  best_at     INTEGER, -- when it was first reached
  PRIMARY KEY (game, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_pairs (
  -- Head-to-head totals of finished games, once from each side.
  player_id   INTEGER NOT NULL,
  opponent_id INTEGER NOT NULL,
  game        TEXT NOT NULL,
  wins        INTEGER NOT NULL,
  losses      INTEGER NOT NULL,
  ties        INTEGER NOT NULL,
  best_score  INTEGER, -- the widest margin of a win
  best_at     INTEGER,
  PRIMARY KEY (player_id, opponent_id, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_levels (
  -- All-time totals of the levels of finished games.
  game            TEXT NOT NULL,
  level           INTEGER NOT NULL,
  player_id       INTEGER NOT NULL,
  attempts        INTEGER NOT NULL,
  clears          INTEGER NOT NULL,
  hints           INTEGER NOT NULL,
  rockets         INTEGER NOT NULL,
  bombs           INTEGER NOT NULL,
  sprinkles       INTEGER NOT NULL,
  longest_cascade INTEGER NOT NULL,
  best_score      INTEGER, -- NULL if every game was relaxed
  best_at         INTEGER,
  PRIMARY KEY (game, level, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_ratings (
  -- Each player's Glicko-2 rating now.
  game       TEXT NOT NULL,
  player_id  INTEGER NOT NULL,
  games      INTEGER NOT NULL, -- rated games played
  rating     REAL NOT NULL,
  deviation  REAL NOT NULL,
  volatility REAL NOT NULL,
  PRIMARY KEY (game, player_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_rating_history (
  -- Each player's rating after each rated game.
  player_id   INTEGER NOT NULL,
  game        TEXT NOT NULL,
  number      INTEGER NOT NULL, -- 1 for the player's first rated game of this kind
  game_id     INTEGER NOT NULL,
  finished_at INTEGER NOT NULL,
  rating      REAL NOT NULL,
  deviation   REAL NOT NULL,
  volatility  REAL NOT NULL,
  PRIMARY KEY (player_id, game, number)
) STRICT, WITHOUT ROWID;

CREATE VIEW results AS
  -- One row per seat of a finished game. Like every view, it leaves out void games and shows UTC.
  SELECT g.id AS game_id, g.sitting_id, g.game,
    strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished_at,
    g.rated, s.seat, p.name AS player, p.is_bot, s.score, s.outcome, g.relaxed
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
  WHERE g.finished_at IS NOT NULL AND NOT g.void;

CREATE VIEW level_results AS
  -- One row per level that a player finished, even if the game is unfinished.
  SELECT g.id AS game_id, g.game, l.level, l.seat, p.name AS player, l.score, l.target, l.cleared,
    l.moves_used, l.hints_used, l.millis_used / 1000.0 AS seconds_used,
    strftime('%Y-%m-%d %H:%M:%f', l.finished_at / 1000.0, 'unixepoch') AS finished_at, g.relaxed
  FROM levels l JOIN games g ON g.id = l.game_id
    JOIN seats s ON s.game_id = l.game_id AND s.seat = l.seat JOIN players p ON p.id = s.player_id
  WHERE NOT g.void;

CREATE VIEW prs_rounds AS
  -- One row per round of Paper, Rock, Scissors; the outcome is the player's.
  SELECT r.game_id, r.player, mine.throw AS player_throw, theirs.throw AS computer_throw, r.outcome, r.finished_at
  FROM results r JOIN seats mine ON mine.game_id = r.game_id AND mine.seat = 1
    JOIN seats theirs ON theirs.game_id = r.game_id AND theirs.seat = 2
  WHERE r.game = 'prs' AND r.seat = 1;

CREATE VIEW duels AS
  -- One row per knight of a duel.
  SELECT r.game_id, r.seat, r.player, k.name AS knight, k.weapon, k.armor, k.hitpoints,
    r.score AS hitpoints_left, r.outcome, r.finished_at
  FROM knights k JOIN results r ON r.game_id = k.game_id AND r.seat = k.seat;

CREATE VIEW leaderboard AS
  -- One row per player and game played. A relaxed game sets no best score.
  SELECT game, player, is_bot, count(*) AS played, sum(outcome = 'win') AS wins,
    sum(outcome = 'loss') AS losses, sum(outcome = 'tie') AS ties,
    max(score) FILTER (WHERE NOT relaxed) AS best_score
  FROM results GROUP BY game, player;

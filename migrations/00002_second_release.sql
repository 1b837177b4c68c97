-- Comments stand inside each statement, because only those reach `.schema`.

-- +goose Up
PRAGMA user_version = 2;

-- Races, matches and who sat down.

ALTER TABLE games ADD COLUMN race /* each seat has a run of its own, on the same boards */
  INTEGER NOT NULL DEFAULT 0 CHECK (race IN (0, 1));
ALTER TABLE games ADD COLUMN level /* the one level of a campaign that it plays; else 0 */
  INTEGER NOT NULL DEFAULT 0 CHECK (level >= 0);
ALTER TABLE games ADD COLUMN wins /* its sitting is a match, first to so many wins; else 0 */
  INTEGER NOT NULL DEFAULT 0 CHECK (wins >= 0);
ALTER TABLE games ADD COLUMN fixture /* the key of the event's fixture that it was begun for */
  TEXT;
ALTER TABLE games ADD COLUMN unrated /* begun while its player owed a game; it then counts as staged too */
  INTEGER NOT NULL DEFAULT 0 CHECK (unrated IN (0, 1));
ALTER TABLE games ADD COLUMN owed /* begun here, rated and against the computer: until it ends, further ones are unrated */
  INTEGER NOT NULL DEFAULT 0 CHECK (owed IN (0, 1));
CREATE INDEX games_opening_matches ON games (game) WHERE wins > 0 AND number = 1;
CREATE INDEX games_by_fixture ON games (fixture) WHERE fixture IS NOT NULL;

ALTER TABLE seats ADD COLUMN run /* only in a race */
  TEXT CHECK (run = 'open' OR run = 'ended' OR run = 'resigned');
ALTER TABLE seats ADD COLUMN played_at /* the last move of a race's run */
  INTEGER;

CREATE TABLE former_players (
  -- The IDs of merged and removed players. They are never used again, since a running game may still hold one.
  id          INTEGER PRIMARY KEY,
  merged_into INTEGER -- NULL after a removal
) STRICT;

CREATE TABLE declined_odds (
  -- The hitpoints of a duel that was shown and not fought. They come back in the two's next rated one.
  player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  opponent_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  game        TEXT NOT NULL,
  odds        TEXT NOT NULL,
  PRIMARY KEY (player_id, opponent_id, game)
) STRICT, WITHOUT ROWID;

-- The first release never looks at the version again once it runs, so each of its writes must fail by itself.
-- It inserts by position, which the new columns of games and seats stop. These stop the rest, but not other tools.

ALTER TABLE players ADD COLUMN unused /* stops the first release's repair */ INTEGER;
ALTER TABLE player_names ADD COLUMN unused /* stops the first release's new names and imports */ INTEGER;

ALTER TABLE games RENAME COLUMN void_set_at TO void_changed_at;
ALTER TABLE games ADD COLUMN void_set_at /* read-only, which stops the first release's voids */
  INTEGER GENERATED ALWAYS AS (void_changed_at);

-- +goose StatementBegin
CREATE TRIGGER players_leave_their_id BEFORE DELETE ON players
  -- Stops the first release's removals, which take the names first and would free the ID.
  WHEN NOT EXISTS (SELECT 1 FROM former_players WHERE id = old.id)
    AND NOT EXISTS (SELECT 1 FROM player_names WHERE player_id = old.id)
BEGIN
  SELECT raise(ABORT, 'add the id to former_players first, or use `tmge players remove`');
END;
-- +goose StatementEnd

CREATE TABLE rescue_files (
  -- How much of each rescue file is in the ledger, so that one that cannot be removed comes in once only.
  name   TEXT PRIMARY KEY,
  bytes  INTEGER NOT NULL,
  digest TEXT NOT NULL -- SHA-256 of those bytes
) STRICT, WITHOUT ROWID;

-- Leagues and knock-outs.

CREATE TABLE events (
  -- What the organiser set up. Results are not kept here: they follow from the games.
  key        TEXT PRIMARY KEY, -- random; a game's fixture is KEY/SEED-SEED
  given_name TEXT NOT NULL,
  name       TEXT NOT NULL, -- with a number added if an older event has the given name
  kind       TEXT NOT NULL CHECK (kind = 'league' OR kind = 'knockout'),
  game       TEXT NOT NULL,
  wins       INTEGER NOT NULL CHECK (wins >= 0), -- the rounds that win a match; 0 where one game decides
  created_at INTEGER NOT NULL,
  closed_at  INTEGER NOT NULL, -- 0 unless a league was closed
  edition    INTEGER NOT NULL DEFAULT 0 -- changes with its fixtures, so that a screen knows when to read them again
) STRICT, WITHOUT ROWID;

CREATE TABLE event_entrants (
  -- Who entered an event, seeded once.
  event            TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
  seed             INTEGER NOT NULL CHECK (seed >= 1),
  player_id        INTEGER REFERENCES players, -- NULL once the player is removed
  last_name        TEXT NOT NULL,              -- what they are then called
  withdrawn        INTEGER NOT NULL CHECK (withdrawn IN (0, 1)),
  withdrawn_set_at INTEGER NOT NULL, -- the last withdrawal or undo; 0 if none
  PRIMARY KEY (event, seed)
) STRICT, WITHOUT ROWID;
CREATE INDEX event_entrants_by_player ON event_entrants (player_id);

CREATE TABLE event_awards (
  -- The fixtures that were decided without a game, each named by its two seeds.
  event  TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
  first  INTEGER NOT NULL,
  second INTEGER NOT NULL,
  winner INTEGER NOT NULL, -- a seed; 0 after an undo
  set_at INTEGER NOT NULL,
  PRIMARY KEY (event, first, second)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_fixtures (
  -- Each fixture as the games and rulings leave it. Sides and winner are seeds, or 0 for nobody.
  event        TEXT NOT NULL,
  round        INTEGER NOT NULL,
  number       INTEGER NOT NULL,
  key          TEXT NOT NULL, -- as in games.fixture
  first        INTEGER NOT NULL,
  second       INTEGER NOT NULL,
  status       TEXT NOT NULL,
  winner       INTEGER NOT NULL,
  first_score  INTEGER NOT NULL,
  second_score INTEGER NOT NULL,
  ties         INTEGER NOT NULL, -- games that were played again
  game_id      INTEGER NOT NULL, -- the unfinished game, or the last that counted, or 0
  at           INTEGER NOT NULL,
  PRIMARY KEY (event, round, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX derived_fixtures_by_key ON derived_fixtures (key);
CREATE INDEX derived_fixtures_playable ON derived_fixtures (event, first, second, status) WHERE status = 'ready' OR status = 'playing';

CREATE TABLE derived_titles (
  -- The winners of the events that are over.
  event TEXT NOT NULL,
  seed  INTEGER NOT NULL,
  at    INTEGER NOT NULL,
  PRIMARY KEY (event, seed)
) STRICT, WITHOUT ROWID;

CREATE VIEW fixtures AS
  -- One row per fixture of an event. A side that is not known is NULL, and comes second.
  WITH names AS NOT MATERIALIZED (
    SELECT e.event, e.seed, coalesce(p.name, e.last_name) AS name FROM event_entrants e LEFT JOIN players p ON p.id = e.player_id)
  SELECT v.name AS event, v.kind, v.game, f.round,
    (SELECT name FROM names WHERE event = f.event AND seed = iif(f.first = 0, f.second, f.first)) AS player,
    (SELECT name FROM names WHERE event = f.event AND seed = iif(f.first = 0, 0, f.second)) AS opponent,
    f.status, (SELECT name FROM names WHERE event = f.event AND seed = f.winner) AS winner
  FROM events v JOIN derived_fixtures f ON f.event = v.key;

-- Reviews, training and progress.

CREATE TABLE derived_reviews (
  -- The finished match-3 games that have been reviewed. A review goes when the game's moves change.
  game_id INTEGER PRIMARY KEY REFERENCES game_moves ON DELETE CASCADE,
  search  TEXT NOT NULL -- the name of the search that made it
) STRICT;

CREATE TABLE derived_swaps (
  -- What that search says of each swap.
  game_id      INTEGER NOT NULL REFERENCES derived_reviews ON DELETE CASCADE,
  seat         INTEGER NOT NULL,
  level        INTEGER NOT NULL,
  number       INTEGER NOT NULL, -- from 1 in each level
  played       TEXT NOT NULL,
  best         TEXT NOT NULL,
  played_score REAL NOT NULL,    -- the level score to expect
  best_score   REAL NOT NULL,
  loss         REAL NOT NULL,
  stake        REAL NOT NULL,    -- the loss of the worst swap
  verdict      TEXT NOT NULL,
  miss         TEXT NOT NULL,    -- the kind of miss; '' for the best swap
  why          TEXT NOT NULL,
  PRIMARY KEY (game_id, seat, level, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE lessons (
  -- The swaps that their player has tried again in training, and when each comes back.
  game_id INTEGER NOT NULL REFERENCES game_moves ON DELETE CASCADE,
  seat    INTEGER NOT NULL,
  level   INTEGER NOT NULL,
  number  INTEGER NOT NULL,
  streak  INTEGER NOT NULL CHECK (streak >= 0), -- right answers in a row
  due_on  TEXT NOT NULL, -- a local day, as 2026-03-01
  PRIMARY KEY (game_id, seat, level, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_accuracy (
  -- Each player's reviewed games in the order played.
  player_id   INTEGER NOT NULL,
  game        TEXT NOT NULL,
  finished_at INTEGER NOT NULL,
  game_id     INTEGER NOT NULL,
  seat        INTEGER NOT NULL,
  swaps       INTEGER NOT NULL,
  blunders    INTEGER NOT NULL,
  loss        REAL NOT NULL,
  stake       REAL NOT NULL,
  PRIMARY KEY (player_id, game, finished_at, game_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_spans (
  -- Totals of finished games, in spans of time from which the weeks of any time zone add up: each quarter
  -- of an hour from Sunday 10:00 to Monday 12:00 UTC, and one span for the rest of the week.
  player_id INTEGER NOT NULL,
  game      TEXT NOT NULL,
  starts_at INTEGER NOT NULL,
  played    INTEGER NOT NULL,
  scored    INTEGER NOT NULL, -- games that were not relaxed
  score     INTEGER NOT NULL, -- their sum
  PRIMARY KEY (player_id, game, starts_at)
) STRICT, WITHOUT ROWID;

CREATE INDEX players_by_name ON players (name);
CREATE INDEX derived_rating_history_by_finish ON derived_rating_history (player_id, game, finished_at);

CREATE VIEW throws AS
  -- One row per seat of a round of Paper, Rock, Scissors.
  SELECT g.id AS game_id, g.sitting_id, s.seat, p.name AS player, rival.name AS opponent, s.throw, s.outcome,
    strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished_at
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
    JOIN seats o ON o.game_id = s.game_id AND o.seat = 3 - s.seat JOIN players rival ON rival.id = o.player_id
  WHERE s.throw IS NOT NULL AND NOT g.void;

CREATE VIEW swaps AS
  -- One row per swap of a finished game. The review's columns are NULL until it has one.
  -- Only a swap has a digit in its text, and each level takes its moves_used of the seat's swaps.
  SELECT g.id AS game_id, g.game, s.seat, p.name AS player, l.level, swap.key + 1 AS number,
    swap.value ->> 1 AS move, (swap.value ->> 2) / 1000.0 AS seconds, r.best, r.loss, r.verdict,
    r.stake, nullif(r.miss, '') AS miss, nullif(r.why, '') AS why
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
    CROSS JOIN levels l ON l.game_id = s.game_id AND l.seat = s.seat
    CROSS JOIN json_each((
      SELECT json_group_array(json(move)) FROM (
        SELECT row_number() OVER () AS nth, m.value AS move
        FROM game_moves, json_each(moves) m
        WHERE game_id = l.game_id AND m.value ->> 0 = l.seat AND m.value ->> 1 GLOB '*[0-9]*')
      WHERE nth - (SELECT total(moves_used) FROM levels WHERE game_id = l.game_id AND seat = l.seat AND level < l.level)
        BETWEEN 1 AND l.moves_used)) swap
    LEFT JOIN derived_swaps r ON r.game_id = l.game_id AND r.seat = l.seat AND r.level = l.level AND r.number = swap.key + 1
  WHERE +g.finished_at IS NOT NULL AND NOT g.void;

CREATE VIEW ratings AS
  -- One row per seat of a rated game of two: the player's rating after it.
  SELECT g.id AS game_id, g.game, p.name AS player, h.rating, h.deviation,
    strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished_at
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
    JOIN derived_rating_history h INDEXED BY derived_rating_history_by_finish
      ON h.player_id = s.player_id AND h.game = g.game AND h.finished_at = g.finished_at AND h.game_id = g.id;

-- The club. None of this is exported.
CREATE TABLE club_keys (
  -- The SSH keys that sign in to `tmge serve`. A player who has one is a member.
  fingerprint TEXT PRIMARY KEY, -- SHA256:..., as `ssh-keygen -l` prints it
  player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  comment     TEXT NOT NULL,
  added_at    INTEGER NOT NULL,
  used_at     INTEGER NOT NULL -- the last sign-in, to within an hour; 0 if none
) STRICT, WITHOUT ROWID;

CREATE TABLE club_invitations (
  -- Codes that bind a key to a player, until they are used.
  code_hash  TEXT PRIMARY KEY, -- SHA-256; the code itself is not kept
  player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  made_with  TEXT REFERENCES club_keys ON DELETE CASCADE, -- the key of a member who invited their own second computer
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE club_settings (
  -- What `tmge serve` leaves for `tmge club invite` to print.
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE club_challenges (
  -- The challenges that wait for an answer. Nothing is dealt until one is accepted.
  id      INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice, since a screen may still show an answered one
  from_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  to_id   INTEGER REFERENCES players ON DELETE CASCADE, -- NULL if anyone may take it
  game    TEXT NOT NULL,
  wins    INTEGER NOT NULL CHECK (wins >= 0), -- the rounds that win a match; else 0
  relaxed INTEGER NOT NULL CHECK (relaxed IN (0, 1)),
  made_at INTEGER NOT NULL
) STRICT;

CREATE TABLE club_visits (
  -- When each member last had the menu open.
  player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
  at        INTEGER NOT NULL
) STRICT;

CREATE TABLE club_news (
  -- What an absent member is told at their next visit.
  id        INTEGER PRIMARY KEY,
  player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
  text      TEXT NOT NULL
) STRICT;
CREATE INDEX club_news_by_player ON club_news (player_id);

-- Reports that take the same time at any size, and views that know races and matches.

CREATE TABLE future_games (
  -- Has a row while games are dated in the future. They wait for their date to join the ratings and careers.
  first_finish INTEGER NOT NULL
) STRICT;

CREATE TABLE derived_careers (
  -- Each player's streaks, form, best scores and throws, as they stood after every 256th game.
  player_id   INTEGER NOT NULL,
  game        TEXT NOT NULL,
  finished_at INTEGER NOT NULL,
  games       INTEGER NOT NULL,
  state       TEXT NOT NULL, -- JSON
  PRIMARY KEY (player_id, game, finished_at, games)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_arms (
  -- All-time totals of duels, by weapon and armor.
  player_id INTEGER NOT NULL,
  game      TEXT NOT NULL,
  weapon    TEXT NOT NULL,
  armor     TEXT NOT NULL,
  wins      INTEGER NOT NULL,
  losses    INTEGER NOT NULL,
  ties      INTEGER NOT NULL,
  PRIMARY KEY (player_id, game, weapon, armor)
) STRICT, WITHOUT ROWID;

CREATE TABLE derived_dailies (
  -- Each player's first attempt at a daily challenge, finished or not.
  player_id   INTEGER NOT NULL,
  game        TEXT NOT NULL,
  day         INTEGER NOT NULL, -- as 20260301
  game_id     INTEGER NOT NULL,
  started_at  INTEGER NOT NULL,
  sitting_key TEXT NOT NULL,
  number      INTEGER NOT NULL,
  PRIMARY KEY (player_id, game, day)
) STRICT, WITHOUT ROWID;

ALTER TABLE derived_rating_history ADD COLUMN peak /* the number of the game that gave the highest rating so far */
  INTEGER NOT NULL DEFAULT 0;

DROP VIEW results;
CREATE VIEW results AS
  -- One row per seat of a finished game. Like every view, it leaves out void games and shows UTC.
  SELECT g.id AS game_id, g.sitting_id, g.game,
    strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished_at,
    g.rated, s.seat, p.name AS player, p.is_bot, s.score, s.outcome, g.relaxed,
    (SELECT name FROM seats o JOIN players ON players.id = o.player_id WHERE o.game_id = g.id AND o.seat = 3 - s.seat) AS opponent,
    (SELECT score FROM seats o WHERE o.game_id = g.id AND o.seat = 3 - s.seat) AS opponent_score, g.daily, g.race
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
  WHERE g.finished_at IS NOT NULL AND NOT g.void;

DROP VIEW prs_rounds;
CREATE VIEW prs_rounds AS
  -- One row per round of Paper, Rock, Scissors against the computer; the outcome is the player's.
  SELECT r.game_id, r.player, mine.throw AS player_throw, theirs.throw AS computer_throw, r.outcome, r.finished_at
  FROM results r JOIN seats mine ON mine.game_id = r.game_id AND mine.seat = 1
    JOIN seats theirs ON theirs.game_id = r.game_id AND theirs.seat = 2
  WHERE r.game = 'prs' AND r.seat = 1 AND (SELECT is_bot FROM players WHERE id = theirs.player_id);

CREATE VIEW dailies AS
  -- One row per ranked attempt at a daily challenge: a player's first of the day, finished or not.
  -- If it was played on after they began another, only the levels ended before that count.
  SELECT date, game, player,
    iif(played_at > next_start, (SELECT coalesce(sum(score), 0) FROM levels WHERE game_id = a.id AND finished_at <= next_start), score) AS score,
    id AS game_id
  FROM (
    SELECT printf('%04d-%02d-%02d', g.seed / 10000, g.seed / 100 % 100, g.seed % 100) AS date, g.game, p.name AS player,
      s.score, g.id, g.played_at, row_number() OVER tries AS try, lead(g.started_at) OVER tries AS next_start
    FROM games g JOIN seats s ON s.game_id = g.id AND s.seat = 1 JOIN players p ON p.id = s.player_id
    WHERE g.daily AND NOT g.void
    WINDOW tries AS (PARTITION BY g.seed, g.game, s.player_id ORDER BY g.started_at, g.sitting_key, g.number)) a
  WHERE try = 1;

-- Campaigns.

ALTER TABLE levels ADD COLUMN stars /* 1 to 3 for clearing a level of a campaign; else 0 */
  INTEGER NOT NULL DEFAULT 0 CHECK (stars BETWEEN 0 AND 3);

CREATE TABLE derived_campaigns (
  -- Each player's finished attempts at each level. One with a chosen seed counts only in attempts.
  game       TEXT NOT NULL,
  player_id  INTEGER NOT NULL,
  level      INTEGER NOT NULL,
  attempts   INTEGER NOT NULL,
  failures   INTEGER NOT NULL, -- played to the end, not resigned
  stars      INTEGER NOT NULL, -- the most
  best_score INTEGER,          -- NULL until it is cleared
  PRIMARY KEY (game, player_id, level)
) STRICT, WITHOUT ROWID;

DROP VIEW level_results;
CREATE VIEW level_results AS
  -- One row per level that a player finished, even if the game is unfinished. Quest's are in quest_results.
  SELECT g.id AS game_id, g.game, l.level, l.seat, p.name AS player, l.score, l.target, l.cleared,
    l.moves_used, l.hints_used, l.millis_used / 1000.0 AS seconds_used,
    strftime('%Y-%m-%d %H:%M:%f', l.finished_at / 1000.0, 'unixepoch') AS finished_at, g.relaxed
  FROM levels l JOIN games g ON g.id = l.game_id
    JOIN seats s ON s.game_id = l.game_id AND s.seat = l.seat JOIN players p ON p.id = s.player_id
  WHERE NOT g.void AND g.level = 0;

CREATE VIEW quest_results AS
  -- One row per finished attempt at a level of Quest. One with a chosen seed earns no stars.
  SELECT g.id AS game_id, p.name AS player, l.level, l.cleared, iif(g.seed_chosen, 0, l.stars) AS stars, l.score, l.moves_used,
    strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished_at, g.seed_chosen
  FROM games g JOIN seats s ON s.game_id = g.id JOIN players p ON p.id = s.player_id
    JOIN levels l ON l.game_id = s.game_id AND l.seat = s.seat
  WHERE g.game = 'quest' AND g.finished_at IS NOT NULL AND NOT g.void;

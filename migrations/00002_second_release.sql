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
  closed_at  INTEGER NOT NULL -- 0 unless a league was closed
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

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

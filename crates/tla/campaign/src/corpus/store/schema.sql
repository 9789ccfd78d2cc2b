-- Format 3. Every record is JSON.

-- The indices of each seed that have been answered. The highest turn marks the last seed used.
CREATE TABLE seeds (seed TEXT PRIMARY KEY, turn INTEGER NOT NULL, progress TEXT NOT NULL);

-- An entry stays while it is in the sample or some disagreement is about it.
CREATE TABLE entries (id TEXT PRIMARY KEY, sampled INTEGER NOT NULL, record TEXT NOT NULL);
CREATE INDEX sample ON entries (id) WHERE sampled;

-- Pending while it has no finding. A low rank means that few before it had its symptom.
CREATE TABLE disagreements (
  entry TEXT NOT NULL,
  checker TEXT NOT NULL,
  rank INTEGER NOT NULL,
  finding TEXT,
  PRIMARY KEY (entry, checker)
);
CREATE INDEX by_finding ON disagreements (finding, rank);

CREATE TABLE findings (id TEXT PRIMARY KEY, count INTEGER NOT NULL, record TEXT NOT NULL);

-- The counts of each invocation.
CREATE TABLE runs (number INTEGER PRIMARY KEY, record TEXT NOT NULL);

PRAGMA user_version = 3;

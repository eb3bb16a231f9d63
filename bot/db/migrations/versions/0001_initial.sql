CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    -- When the bot was found to have been removed from it.
    removed  REAL
) STRICT;

-- A `former` account belonged to a member who had their data erased.
CREATE TABLE accounts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    server  INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    kind    TEXT NOT NULL CHECK (kind IN ('member', 'former', 'house', 'hold')),
    balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 OR kind = 'house'),
    held    INTEGER NOT NULL DEFAULT 0 CHECK (held >= 0),
    granted INTEGER NOT NULL DEFAULT 0 CHECK (granted >= 0),
    wins    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX one_house ON accounts (server) WHERE kind = 'house';
CREATE INDEX accounts_by_worth ON accounts (server, kind, balance + held DESC);
CREATE INDEX accounts_by_wins ON accounts (server, kind, wins DESC) WHERE wins != 0;

-- The only table that holds members' Discord ids and names.
CREATE TABLE members (
    account   INTEGER PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    server    INTEGER NOT NULL,
    user      INTEGER NOT NULL,
    name      TEXT NOT NULL,
    auto_roll INTEGER NOT NULL DEFAULT 0,
    frozen    INTEGER NOT NULL DEFAULT 0,
    -- The UTC day, counted from 1970, of the last daily claim.
    claimed   INTEGER NOT NULL DEFAULT 0,
    -- They have asked to be erased, which waits for their games.
    erasing   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server, user)
) STRICT;
CREATE INDEX members_erasing ON members (account) WHERE erasing;

-- What is kept of an erased member, under a keyed hash of their id. It does not lead to their account.
CREATE TABLE traces (
    server  INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    digest  BLOB NOT NULL,
    frozen  INTEGER NOT NULL,
    claimed INTEGER NOT NULL,
    PRIMARY KEY (server, digest)
) STRICT, WITHOUT ROWID;

-- A table is one lobby and the game that follows it. A rematch is a new table.
CREATE TABLE tables (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    phase    TEXT NOT NULL,
    version  INTEGER NOT NULL,
    data     TEXT NOT NULL,
    secret   BLOB NOT NULL,
    hold     INTEGER REFERENCES accounts (id) DEFERRABLE INITIALLY DEFERRED,
    -- What Discord shows of it.
    message  INTEGER,
    shown    INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    ping     INTEGER,
    pinged   INTEGER,
    -- When the clock must next look at it.
    wake     REAL
) STRICT;
CREATE INDEX tables_by_server ON tables (server, phase);
CREATE INDEX tables_by_wake ON tables (wake) WHERE wake IS NOT NULL;
CREATE INDEX tables_by_hold ON tables (hold) WHERE hold IS NOT NULL;

-- The people at each table, and how the game ended for them.
CREATE TABLE seats (
    account  INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    won      INTEGER,
    -- Wins are ranked only against another person, as games against the computer are free and endless.
    ranked   INTEGER NOT NULL DEFAULT 1,
    captures INTEGER,
    beans    INTEGER,
    ended    REAL,
    PRIMARY KEY (account, table_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_table ON seats (table_id);

-- The rankings' running totals, as adding up `seats` for each page is too slow in a large server.
-- Weeks begin on Monday, UTC, and are counted from 1970. Only games that moved beans count in them.
CREATE TABLE winnings (
    account INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    week    INTEGER NOT NULL,
    server  INTEGER NOT NULL,
    games   INTEGER NOT NULL,
    beans   INTEGER NOT NULL,
    PRIMARY KEY (account, week)
) STRICT, WITHOUT ROWID;
CREATE INDEX winnings_by_week ON winnings (server, week, beans DESC);

CREATE TRIGGER a_result_counts AFTER UPDATE OF ended ON seats
WHEN OLD.ended IS NULL AND NEW.ended IS NOT NULL
BEGIN
    UPDATE accounts SET wins = wins + NEW.won * NEW.ranked WHERE id = NEW.account;
    INSERT INTO winnings (account, week, server, games, beans)
    SELECT id, CAST((NEW.ended / 86400 + 3) / 7 AS INTEGER), server, 1, NEW.beans
    FROM accounts WHERE id = NEW.account AND kind = 'member' AND NEW.beans != 0
    ON CONFLICT DO UPDATE SET games = games + 1, beans = beans + excluded.beans;
END;

CREATE TRIGGER a_reversed_result_does_not AFTER UPDATE OF ended ON seats
WHEN OLD.ended IS NOT NULL AND NEW.ended IS NULL
BEGIN
    UPDATE accounts SET wins = wins - OLD.won * OLD.ranked WHERE id = OLD.account;
    UPDATE winnings SET games = games - 1, beans = beans - OLD.beans
    WHERE account = OLD.account AND week = CAST((OLD.ended / 86400 + 3) / 7 AS INTEGER) AND OLD.beans != 0;
    DELETE FROM winnings WHERE account = OLD.account AND games = 0;
END;

-- A game's record, in batches: `steps` is a JSON list, and `first` numbers its first entry.
CREATE TABLE steps (
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    first    INTEGER NOT NULL,
    steps    TEXT NOT NULL,
    PRIMARY KEY (table_id, first)
) STRICT, WITHOUT ROWID;

-- What moderators did. A row is a preview until it is `confirmed`, and after that only erasure touches it.
CREATE TABLE corrections (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server    INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    moderator INTEGER NOT NULL,
    action    TEXT NOT NULL,
    -- An account, a transfer or a table, as the action says.
    subject   INTEGER NOT NULL,
    beans     INTEGER NOT NULL,
    note      TEXT,
    drafted   REAL NOT NULL,
    confirmed REAL
) STRICT;
CREATE INDEX corrections_by_subject ON corrections (server, action, subject);
CREATE INDEX corrections_unconfirmed ON corrections (drafted) WHERE confirmed IS NULL;

CREATE TABLE transfers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    key      TEXT NOT NULL,
    source   INTEGER NOT NULL REFERENCES accounts (id) DEFERRABLE INITIALLY DEFERRED,
    target   INTEGER NOT NULL REFERENCES accounts (id) DEFERRABLE INITIALLY DEFERRED,
    amount   INTEGER NOT NULL CHECK (amount > 0),
    reason   TEXT NOT NULL,
    table_id INTEGER REFERENCES tables (id) DEFERRABLE INITIALLY DEFERRED,
    at       REAL NOT NULL,
    -- The correction that made it, and the transfer that it undoes.
    cause    INTEGER,
    undoes   INTEGER,
    UNIQUE (server, key),
    CHECK (source != target)
) STRICT;
CREATE INDEX transfers_by_source ON transfers (source);
CREATE INDEX transfers_by_target ON transfers (target);
CREATE INDEX transfers_by_table ON transfers (table_id) WHERE table_id IS NOT NULL;
CREATE INDEX transfers_by_undone ON transfers (undoes) WHERE undoes IS NOT NULL;

CREATE TRIGGER transfers_are_never_changed BEFORE UPDATE ON transfers
BEGIN
    SELECT RAISE(ABORT, 'a transfer is never changed');
END;

CREATE TRIGGER transfers_go_only_with_their_server BEFORE DELETE ON transfers
WHEN EXISTS (SELECT 1 FROM servers WHERE id = OLD.server)
BEGIN
    SELECT RAISE(ABORT, 'a transfer is never deleted');
END;

-- A channel's battlefield is its newest row, and the older rows are what Undo goes back to.
CREATE TABLE battlefields (
    version  INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    -- The version that it replaced, or 0.
    previous INTEGER NOT NULL,
    maker    INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    -- JSON, or NULL where the battlefield was cleared away.
    scene    TEXT
) STRICT;
CREATE INDEX battlefields_by_channel ON battlefields (server, channel, version);
CREATE INDEX battlefields_by_maker ON battlefields (maker);

-- Who else may change the battlefields that this maker makes in this channel.
CREATE TABLE battlefield_editors (
    maker   INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    editor  INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    PRIMARY KEY (maker, channel, editor)
) STRICT, WITHOUT ROWID;
CREATE INDEX battlefield_editors_by_editor ON battlefield_editors (editor);

-- What was asked in a sight check, for the buttons under its answer. It names nobody.
CREATE TABLE sight_forms (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    saved  REAL NOT NULL,
    die    INTEGER CHECK (die BETWEEN 1 AND 6),
    form   TEXT NOT NULL
) STRICT;
CREATE INDEX sight_forms_by_age ON sight_forms (saved);
CREATE INDEX sight_forms_by_server ON sight_forms (server);

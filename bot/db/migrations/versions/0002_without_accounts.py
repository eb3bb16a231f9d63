"""Previews and editors with no account, the authors of typed text, and erasure and deletion in batches.

Only SQLite files have version 1, so this is in SQLite's own words. Later revisions must suit both databases.
"""

import secrets

from alembic import op

revision = "2"
down_revision = "1"

_STATEMENTS = (
    # A correction until it is confirmed, under the same id. `moderator` is a Discord id. So is `subject`
    # where the action is on a member, who then has a `name`. `effect` is what the moderator was shown.
    """CREATE TABLE previews (
        id        INTEGER PRIMARY KEY AUTOINCREMENT,
        server    INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
        moderator INTEGER NOT NULL,
        action    TEXT NOT NULL,
        subject   INTEGER NOT NULL,
        name      TEXT,
        beans     INTEGER NOT NULL,
        note      TEXT NOT NULL,
        effect    TEXT NOT NULL DEFAULT '',
        drafted   REAL NOT NULL
    ) STRICT""",
    "INSERT INTO sqlite_sequence SELECT 'previews', seq FROM sqlite_sequence WHERE name = 'corrections'",
    """INSERT INTO previews (id, server, moderator, action, subject, name, beans, note, drafted)
        SELECT id, corrections.server, asker.user, action, coalesce(named.user, subject), named.name, beans,
            note, drafted
        FROM corrections JOIN members AS asker ON asker.account = moderator
        LEFT JOIN members AS named ON named.account = subject AND action IN ('adjust', 'freeze', 'thaw')
        WHERE confirmed IS NULL""",
    "DELETE FROM corrections WHERE confirmed IS NULL",
    "DROP INDEX corrections_unconfirmed",
    # `editor` becomes a Discord id.
    "ALTER TABLE battlefield_editors RENAME TO editors_by_account",
    """CREATE TABLE battlefield_editors (
        maker   INTEGER NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
        channel INTEGER NOT NULL,
        editor  INTEGER NOT NULL,
        server  INTEGER NOT NULL,
        name    TEXT NOT NULL,
        PRIMARY KEY (maker, channel, editor)
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO battlefield_editors
        SELECT maker, channel, user, server, name FROM editors_by_account JOIN members ON account = editor""",
    "DROP TABLE editors_by_account",
    "CREATE INDEX battlefield_editors_by_editor ON battlefield_editors (editor)",
    # JSON: for each name or side that someone other than the maker typed, their account.
    "ALTER TABLE battlefields ADD COLUMN authors TEXT NOT NULL DEFAULT '{}'",
    # A keyed hash of the asker's id.
    "ALTER TABLE sight_forms ADD COLUMN author BLOB",
    "CREATE INDEX sight_forms_by_author ON sight_forms (author, server)",
    # Whether the erased member had had their starting beans.
    "ALTER TABLE traces ADD COLUMN granted INTEGER NOT NULL DEFAULT 1",
    # Whether the board has moved down since it last changed, and since when it could not be shown.
    "ALTER TABLE tables ADD COLUMN idle INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE tables ADD COLUMN failing_since REAL",
    """CREATE TABLE packed_steps (
        table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
        steps    BLOB NOT NULL
    ) STRICT""",
    # The program keeps the rankings' totals, in the same way on both databases.
    "DROP TRIGGER a_result_counts",
    "DROP TRIGGER a_reversed_result_does_not",
    # An erasure from when it is confirmed until it is done.
    """CREATE TABLE erasures (
        id      INTEGER PRIMARY KEY AUTOINCREMENT,
        server  INTEGER NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
        user    INTEGER NOT NULL,
        begun   INTEGER NOT NULL DEFAULT 0,
        account INTEGER,
        name    TEXT
    ) STRICT""",
    "CREATE INDEX erasures_by_user ON erasures (user)",
    "INSERT INTO erasures (server, user) SELECT server, user FROM members WHERE erasing",
    "DROP INDEX members_erasing",
    "CREATE INDEX members_by_user ON members (user)",
    "CREATE INDEX corrections_by_server ON corrections (server)",
    "CREATE INDEX battlefields_by_server ON battlefields (server)",
    "CREATE INDEX battlefield_editors_by_server ON battlefield_editors (server)",
    # A server's transfers may go before its own row, once it is marked for good.
    "ALTER TABLE servers ADD COLUMN deleting INTEGER NOT NULL DEFAULT 0",
    "DROP TRIGGER transfers_go_only_with_their_server",
    """CREATE TRIGGER transfers_go_only_with_their_server BEFORE DELETE ON transfers
        WHEN EXISTS (SELECT 1 FROM servers WHERE id = OLD.server AND NOT deleting)
        BEGIN SELECT RAISE(ABORT, 'a transfer is never deleted'); END""",
    """CREATE TRIGGER a_deletion_is_never_called_off BEFORE UPDATE OF deleting ON servers
        WHEN OLD.deleting AND NOT NEW.deleting
        BEGIN SELECT RAISE(ABORT, 'a deletion is never called off'); END""",
)


def upgrade() -> None:
    for statement in _STATEMENTS:
        op.get_bind().exec_driver_sql(statement)
    op.execute(f"INSERT OR IGNORE INTO facts VALUES ('trace_key', '{secrets.token_hex(32)}')")

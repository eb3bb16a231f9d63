"""What keeps even a faulty program, or a host at a prompt, from changing or deleting a transfer."""

_ITS_SERVER_STAYS = "EXISTS (SELECT 1 FROM servers WHERE id = OLD.server AND NOT deleting)"
# Or a server could be marked, lose a transfer, and be unmarked.
_DELETION_IS_CALLED_OFF = "OLD.deleting AND NOT NEW.deleting"

TRIGGERS = {
    "sqlite": (
        """CREATE TRIGGER transfers_are_never_changed BEFORE UPDATE ON transfers
        BEGIN SELECT RAISE(ABORT, 'a transfer is never changed'); END""",
        f"""CREATE TRIGGER transfers_go_only_with_their_server BEFORE DELETE ON transfers
        WHEN {_ITS_SERVER_STAYS}
        BEGIN SELECT RAISE(ABORT, 'a transfer is never deleted'); END""",
        f"""CREATE TRIGGER a_deletion_is_never_called_off BEFORE UPDATE OF deleting ON servers
        WHEN {_DELETION_IS_CALLED_OFF}
        BEGIN SELECT RAISE(ABORT, 'a deletion is never called off'); END""",
    ),
    "postgresql": (
        f"""CREATE FUNCTION guard_transfers() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP = 'UPDATE' THEN
                RAISE integrity_constraint_violation USING MESSAGE = 'a transfer is never changed';
            ELSIF TG_OP = 'TRUNCATE' OR {_ITS_SERVER_STAYS} THEN
                RAISE integrity_constraint_violation USING MESSAGE = 'a transfer is never deleted';
            END IF;
            RETURN OLD;
        END $$""",
        """CREATE TRIGGER transfers_stay BEFORE UPDATE OR DELETE ON transfers
        FOR EACH ROW EXECUTE FUNCTION guard_transfers()""",
        """CREATE TRIGGER transfers_are_never_emptied BEFORE TRUNCATE ON transfers
        EXECUTE FUNCTION guard_transfers()""",
        """CREATE FUNCTION guard_deletions() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            RAISE integrity_constraint_violation USING MESSAGE = 'a deletion is never called off';
        END $$""",
        f"""CREATE TRIGGER a_deletion_is_never_called_off BEFORE UPDATE OF deleting ON servers
        FOR EACH ROW WHEN ({_DELETION_IS_CALLED_OFF}) EXECUTE FUNCTION guard_deletions()""",
    ),
}

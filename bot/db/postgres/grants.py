"""Keeps other roles out of the bot's tables, which hold the secrets of dice that are still to be rolled."""

import logging

from sqlalchemy import text

from bot.db.queries import Transaction
from bot.db.schema import METADATA

_log = logging.getLogger(__name__)

# Only the owner can revoke. A bot that connects as another role leaves the grants to the owner.
_GRANTS_TO_OTHERS = text("""
    WITH tables AS (SELECT to_regclass(name) AS oid FROM unnest(CAST(:tables AS text[])) AS name),
    sequences AS (
        SELECT objid AS oid FROM pg_depend
        WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM tables)
    )
    SELECT DISTINCT oid::regclass::text, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM pg_class, aclexplode(relacl)
    WHERE oid IN (SELECT oid FROM tables UNION SELECT oid FROM sequences)
        AND grantee != relowner AND pg_has_role(relowner, 'USAGE')
""")


def revoke_from_others(tx: Transaction) -> None:
    """Take away every right that a role other than the owner has on the tables and their sequences.

    Some hosts, such as Supabase, grant each new table to the roles of a public web API.
    """
    grants = tx.all(_GRANTS_TO_OTHERS, tables=list(METADATA.tables))
    for relation, role in grants:
        tx.connection.exec_driver_sql(f"REVOKE ALL ON {relation} FROM {role} CASCADE")
    if roles := {role for _relation, role in grants}:
        _log.warning("revoked the rights that these roles had on the tables: %s", ", ".join(sorted(roles)))

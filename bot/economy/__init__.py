"""Beans: the ledger, grants, gifts, corrections, rankings and the audit."""

"""The wording of Flying Chess that chat and the terminal share."""

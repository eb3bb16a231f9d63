"""Whole answers, worked out away from the event loop. Arguments and results pickle, for the worker."""

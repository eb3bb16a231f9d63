"""A stand-in for Discord on loopback, and the real `wingbean` process to run against it."""

"""What every command and click goes through: the router, gates, limits, the responder and the executors."""

"""Who is who in a server, and the server's settings."""

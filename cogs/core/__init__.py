"""What every feature needs in order to talk to Discord."""

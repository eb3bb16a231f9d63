"""What the tests share: simulated servers, a stand-in for Discord, and short ways to set things up."""

"""A finished game's public record, and checking one."""

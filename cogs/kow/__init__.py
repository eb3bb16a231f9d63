"""`/los`: Kings of War line of sight in chat."""

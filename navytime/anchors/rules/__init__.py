"""What a sentence says outright about an event's date."""

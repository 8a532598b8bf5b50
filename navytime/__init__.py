"""What happened and when: events, times, temporal links and event dates from English text."""

__version__ = "0.1.0"

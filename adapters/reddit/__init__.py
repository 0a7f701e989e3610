"""Reddit, through its Data API. praw is slow to load, so only `api.py` imports it."""

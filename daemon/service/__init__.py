"""Many games over time: polling, sending, and files that change meanwhile."""

"""Which of a message's words count, the names in them, and the commands they make."""

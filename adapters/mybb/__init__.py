"""MyBB 1.8, through its pages and forms. `adapters.forms` does all that is not MyBB's own."""

"""The game file, the store, the loop, the wording and the command line."""

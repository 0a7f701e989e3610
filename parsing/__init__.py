"""Turn what people write into the engine's commands.

An adapter hands over a `Message` (message.py). own_words.py keeps only what its author said,
leaving out quotes, spoilers and code, with help from typed_tags.py. One of four readers then
takes those words:

- votes/ reads votes, in the game's own words for voting (vocabulary.py);
- actions/ reads the orders in a player's private message;
- requests/ reads absences, sign-ups and other requests to the moderator;
- host_commands/ reads a host's commands.

names/ tells them which player some words name. english/ holds the word lists, and each reader
holds its own grammar. durations.py and action_order.py read two kinds of value in a game file.
"""

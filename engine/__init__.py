"""The rules: state and a command go in, events come out."""

"""One module for each command of `mafiad`."""

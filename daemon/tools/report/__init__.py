"""Write a game as one HTML page, for `mafiad report` and for the daemon's live page.

Start at `report`. `story` takes in the journal, and fills in its `chapters`. `races` follows
each ballot vote by vote; `counts` and `charts` turn those votes into wagons and bars. The templates
in the folder `page` lay it out, with the sentences of daemon/templates/page that `captions`
chooses and `words` fills in. `page_file` puts the result on the disk.
"""

"""The `[balance]` table: a host's values for their own roles."""

from daemon.tables import Table


class Ratings(Table):
    pass

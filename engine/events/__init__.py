"""What happens in a game. An event's base class is its audience.

The journal stores events by their class and field names, so renaming one takes a migration.
"""

from engine.events.audience import *
from engine.events.ballots import *
from engine.events.course import *
from engine.events.private import *
from engine.events.secret import *
from engine.events.upkeep import *

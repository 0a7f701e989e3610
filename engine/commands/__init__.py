"""What players, hosts and the passing of time ask of a game."""

from engine.commands.hosts import *
from engine.commands.players import *
from engine.commands.routine import *

Command = FromPlayer | Routine | FromHost

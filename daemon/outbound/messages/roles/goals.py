"""How a role or a side wins."""

from markupsafe import Markup

from daemon.outbound.catalogue import member_key
from daemon.outbound.writer import Writer
from engine.roles.factions import Aim, Alignment
from engine.roles.role import Role


def goal_of_role(writer: Writer, role: Role) -> Markup:
    """Return a role's goal, as said to its holder."""
    goal = role.goal
    if goal.marks:
        if goal.aim is Aim.ACT:
            key = "roles.goals.by_acting_on"
        else:
            key = "roles.goals.by_outliving"
        marks = ", ".join(map(writer.role_in_text, goal.marks))
        return writer.say(key, marks=marks.replace("-", " "))
    if role.own_goal or role.alignment is Alignment.SOLO:
        return writer.say(member_key("roles.goals.alone", goal.aim))
    return writer.say(member_key("roles.goals.with_side", goal.aim), side=role.faction.name)


def goal_of_side(writer: Writer, side: str, aim: Aim) -> Markup:
    """Return a side's goal, as the first post gives it."""
    return writer.say(member_key("roles.goals.of_side", aim), side=writer.role([side]))

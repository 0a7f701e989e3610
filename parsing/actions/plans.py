"""Follow a message's statements to the sender's last word on each of their abilities."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.commands import OrderAction, UnclearOrder, WithdrawAction
from engine.night.model import Action
from engine.roles.abilities import Ability
from engine.roles.primitives import Takes
from engine.roles.role import Role, Slot
from parsing.actions.arguments import ArgumentReader
from parsing.actions.clauses import Clause
from parsing.actions.meanings import Kind, Statement
from parsing.actions.situation import Order, Reading, Situation
from parsing.actions.statements import night_in, read_statement
from parsing.actions.targets import Targets, targets_of, with_references
from parsing.actions.words import KNOWN, NAME
from parsing.english import orders as english
from parsing.english.common import THIRD_PERSON

MOST_WORDS_IN_NAME = 2  # of one that fits no player


@dataclass
class Plan:
    """A plan is an order that the message has given so far."""

    order: OrderAction | WithdrawAction
    sure: bool
    bare: bool = False  # it rests on a name alone


class Planner:
    """Reads the clauses of one message in turn. A later sure statement replaces an earlier one."""

    def __init__(self, role: Role, arguments: ArgumentReader, situation: Situation) -> None:
        self._role = role
        self._arguments = arguments
        self._situation = situation
        self._actions: dict[Ability, Plan] = {}
        self._withdrawals: list[Plan] = []
        self._faulty: list[Order] = []  # to be refused, if the message orders nothing else
        self._for_later: list[Order] = []
        self._mentioned: list[Slot] = []  # by the last clause that named anyone
        self._ability: Ability | None = None  # the last one spoken of
        self._carrier: Statement | None = None
        self._corrects = False  # whether the sender has just changed their mind
        self._previous = Clause([])
        self._talks = False
        self._to_teammate = False

    def read(self, clauses: Iterable[Clause]) -> Reading:
        """Return the orders that stand at the end of the message."""
        before = Kind.COURTESY
        asks = final = vague = False
        for typed in clauses:
            mentioned = [] if self._situation.literal else self._mentioned
            clause = with_references(typed, self._role, self._situation, mentioned)
            statement = read_statement(clause, self._situation)
            if clause.named != typed.named and len(self._mentioned) > 1:
                statement = replace(statement, sure=False)  # "her" could be either
            self._corrects |= not english.CORRECTIONS.isdisjoint(clause.texts)
            self._to_teammate |= self._is_address(clause)
            if statement.bare and self._continues_talk(clause, before):
                statement = replace(statement, sure=False)
            if clause.texts[0] in english.AFTERTHOUGHTS or clause.texts[:2] == ["or", NAME]:
                self._doubt_all()
            else:
                self._follow(statement, clause)
            others = [slot for slot in clause.named if slot not in self._situation.teammates]
            self._mentioned = others or self._mentioned
            asks |= clause.asked and statement.kind is Kind.TALK and len(clause.words) > 2
            final |= clause.says_final and statement.kind is not Kind.TALK
            vague |= clause.texts[-1] in english.DISMISSING
            before = statement.kind
            self._previous = clause
        return replace(self._reading(is_vague=vague and self._talks), asks=asks, final=final)

    def _follow(self, statement: Statement, clause: Clause) -> None:
        ability = self._role.ability_called(statement.verb)
        match statement.kind:
            case Kind.CHOICE if statement.verb and not ability:
                self._note_foreign_verb(statement)
            case Kind.CHOICE:
                self._ability = ability or self._ability
                self._choose(statement, clause)
            case Kind.CARRIER if statement.sure and (ability or not statement.verb):
                self._carrier = statement
            case Kind.CANCEL if self._actions and clause.has(english.EARLIER):
                pass  # "ignore my last message" is not about this one
            case Kind.IDLE | Kind.CANCEL if ability or not statement.verb:
                self._ability = ability or self._ability
                self._withdraw(statement, ability)
            case Kind.RETRACTION if self._actions:
                self._corrects = True
                self._actions.popitem()
            case Kind.KEEP if statement.sure:
                self._withdrawals.clear()
            case Kind.TALK:
                self._talks = True
                is_about_order = clause.named and clause.has(english.CORRECTIONS)
                if is_about_order or (self._corrects and clause.has(english.NEGATIONS)):
                    self._doubt_all()  # a change of mind that cannot be read
                elif self._is_qualified_by(clause):
                    self._doubt_all()

    def _choose(self, choice: Statement, clause: Clause) -> None:
        """Make a choice the plan for its ability, unless a surer one stands."""
        ability, is_certain = self._ability_for(choice)
        if not ability or self._is_address(clause):
            return
        order = self._order_for(choice, clause, ability)
        if not order:
            return
        night = self._situation.night
        if order.night is not None and night is not None and order.night > max(night, 1):
            self._for_later.append(order)
            return
        is_past = order.night is not None and night is not None and order.night < night
        plan = Plan(order, choice.sure and is_certain and not is_past, choice.bare)
        earlier = self._actions.get(ability)
        if earlier and not self._corrects and not clause.has(english.KEEPING):
            is_weaker = not plan.sure or (plan.bare and not earlier.bare and clause.join != "so")
            if earlier.sure and is_weaker:
                return
            if (
                earlier.sure
                and plan.bare == earlier.bare
                and self._planned(ability) != order.targets
            ):
                plan.sure = False  # two orders, and no word of a change between them
        self._actions.pop(ability, None)
        self._actions[ability] = plan
        self._corrects = False
        if plan.sure and order.carrier in (None, self._situation.slot):
            self._withdrawals = [one for one in self._withdrawals if self._is_other(one, ability)]

    def _ability_for(self, choice: Statement) -> tuple[Ability | None, bool]:
        """Return the ability that a choice is for, and whether no other could be meant."""
        if self._ability and (choice.verb or self._ability in self._situation.usable):
            return self._ability, True
        usable = self._situation.usable
        if choice.carrier in self._situation.teammates:
            usable = tuple(ability for ability in usable if ability.team)
        own = [one.ability for one in self._situation.standing if one.actor == self._situation.slot]
        in_use = [ability for ability in usable if ability in own]
        fitting = in_use or usable
        return (fitting[0] if fitting else None), len(fitting) == 1

    def _order_for(self, choice: Statement, clause: Clause, ability: Ability) -> OrderAction | None:
        """Return a choice as an order, if it names what the ability takes."""
        situation = self._situation
        takes = self._role.takes(ability)
        wanted = sum(one in (Takes.PLAYER, Takes.DEAD) for one in takes)
        standing = self._standing(ability)
        so_far = Targets(standing.targets if standing else (), self._planned(ability))
        targets = targets_of(choice, clause, wanted, so_far, corrects=self._corrects)
        carrier = choice.carrier
        is_amended = self._corrects or not choice.verb
        if carrier is None and standing and standing.actor != situation.slot and is_amended:
            carrier = standing.actor  # only the target changes
        word = choice.verb or ability.word
        order = OrderAction(situation.slot, situation.time, word, targets, carrier)
        order = replace(order, night=night_in(clause))
        own_side = {situation.slot, *(situation.teammates if ability.team else ())}
        if Takes.TEXT in takes or (not choice.verb and own_side.intersection(targets[:1])):
            return None
        if Takes.SIDE in takes:
            sides = [one.text for one in choice.rest if one.text not in english.TRAILING_COURTESIES]
            return replace(order, text=sides[-1]) if sides else None
        if len(targets) != wanted:
            self._note_wrong_targets(choice, order)
            return None
        if Takes.GIFT in takes:
            named = [text for text in clause.texts if ability.gift_called(text)]
            return replace(order, text=named[-1] if named else "")
        if Takes.ROLE in takes:
            _, _, role = " ".join(one.text for one in choice.rest).partition("as ")
            return replace(order, text=self._arguments.read_role(role))
        return order

    def _note_wrong_targets(self, choice: Statement, order: OrderAction) -> None:
        """Keep for refusal a verb with too many or too few players, or with an unknown name."""
        if not choice.verb:
            return
        unknown = [word.typed for word in choice.rest if word.text not in KNOWN and word.typed]
        if len(order.targets) > 1:
            names = [word.typed or word.text for word in choice.rest]
            self._faulty.append(UnclearOrder(order.slot, order.time, " ".join(names)))
        elif order.targets and choice.sure and not self._situation.literal:
            self._faulty.append(order)
        elif not order.targets and 0 < len(unknown) <= MOST_WORDS_IN_NAME:
            target = self._arguments.read_player(" ".join(unknown), order.slot)
            if not isinstance(target, int) and (unknown[0].istitle() or target.fits):
                self._faulty.append(replace(order, targets=(target,)))

    def _note_foreign_verb(self, choice: Statement) -> None:
        if choice.sure and choice.targets:
            situation = self._situation
            self._faulty.append(
                OrderAction(situation.slot, situation.time, choice.verb, choice.targets)
            )

    def _withdraw(self, statement: Statement, ability: Ability | None) -> None:
        """Take back what the message has ordered so far, or else the order that stands."""
        situation = self._situation
        self._corrects = True
        named = set(statement.targets)
        is_idle = statement.kind is Kind.IDLE
        planned = [
            one
            for one, plan in self._actions.items()
            if ability in (None, one) and isinstance(plan.order, OrderAction)
            if not named or named.intersection(plan.order.targets)
            if ability or not is_idle or plan.order.carrier in (None, situation.slot)
        ]
        if planned and not statement.sure:
            return  # "if I can't, no action" is a second choice
        for one in planned:
            del self._actions[one]
        word = statement.verb or None
        if named:
            meant = [one for one in situation.standing if named.intersection(one.targets)]
            meant = [one for one in meant if ability in (None, one.ability)]
            if meant:
                word = meant[0].ability.word
            elif planned or not ability or self._standing(ability):
                return
        elif planned and not is_idle:
            return
        order = WithdrawAction(situation.slot, situation.time, word, not is_idle and not word)
        self._withdrawals.append(Plan(order, statement.sure))

    def _continues_talk(self, name: Clause, before: Kind) -> bool:
        """Tell whether a name ends a remark ("great catch, Ann") or is one more in a list."""
        if before is Kind.TALK and name.join not in ("", "so"):
            return True
        is_listed = name.texts == [NAME] and self._previous.texts[-1:] == [NAME] and not name.join
        return is_listed and not self._corrects

    def _is_qualified_by(self, talk: Clause) -> bool:
        """Tell whether talk makes a wish or a cry of the clause before: "Ann! I knew it"."""
        is_wish = talk.join == "but" and self._previous.has({"would", "want", "like", "love"})
        is_reason = talk.texts[0] in THIRD_PERSON | english.REASONS
        is_cry = self._previous.texts == [NAME] and self._previous.join != "so" and not is_reason
        return is_wish or (is_cry and any(plan.bare for plan in self._actions.values()))

    def _doubt_all(self) -> None:
        for plan in self._actions.values():
            plan.sure = False

    def _reading(self, *, is_vague: bool) -> Reading:
        self._assign_carrier()
        reading = Reading()
        for plan in [*self._withdrawals, *self._actions.values()]:
            is_withdrawal = isinstance(plan.order, WithdrawAction)
            is_loose = is_vague and is_withdrawal and len(self._withdrawals) == 1
            if plan.sure and not is_loose and not self._to_teammate:
                reading.requests.append(plan.order)
            elif self._situation.standing or not is_withdrawal:
                reading.guesses.append(plan.order)
        if any(isinstance(order, OrderAction) for order in reading.requests):
            reading.guesses = [one for one in reading.guesses if isinstance(one, OrderAction)]
        elif not reading.requests and not reading.guesses:
            reading.requests += self._faulty[:1]
        reading.requests += self._for_later[:1]
        return reading

    def _assign_carrier(self) -> None:
        """Give a carrier who was named apart the team's action: the planned or the standing one."""
        if not self._carrier:
            return
        situation = self._situation
        named = self._role.ability_called(self._carrier.verb)
        for action in situation.standing:
            is_wanted = not self._withdrawals and named in (None, action.ability)
            if action.ability.team and is_wanted and action.actor != self._carrier.carrier:
                order = OrderAction(
                    situation.slot, situation.time, action.ability.word, action.targets
                )
                self._actions.setdefault(action.ability, Plan(order, sure=True))
        for ability, plan in self._actions.items():
            if ability.team and named in (None, ability) and isinstance(plan.order, OrderAction):
                plan.order = replace(plan.order, carrier=self._carrier.carrier)

    def _is_address(self, clause: Clause) -> bool:
        """Tell whether a clause only calls on a teammate, so that the message is meant for them."""
        words = [word for word in clause.words if word.text not in english.COURTESIES]
        is_greeted = len(clause.words) > 1 and clause.texts[0] in english.GREETINGS
        is_first = not self._actions and not self._mentioned
        return (
            is_first
            and (len(words) == 1 or (is_greeted and clause.texts[1] == NAME))
            and (words[0].slot in self._situation.teammates)
        )

    def _is_other(self, withdrawal: Plan, ability: Ability) -> bool:
        return self._role.ability_called(withdrawal.order.word or "") not in (None, ability)

    def _standing(self, ability: Ability) -> Action | None:
        return next((one for one in self._situation.standing if one.ability == ability), None)

    def _planned(self, ability: Ability) -> tuple[Slot, ...]:
        plan = self._actions.get(ability)
        if not plan or not isinstance(plan.order, OrderAction):
            return ()
        return tuple(target for target in plan.order.targets if isinstance(target, int))

"""The account that every campaign step gives, and the clerk who keeps it while the step runs."""

from typing import Any

from attrs import evolve, frozen

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.chance.dice import D20, Die, ScriptedDice, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.bodies import MIDDLING, BodyFlag
from frostgrave_rules.warbands.household import says
from frostgrave_rules.warbands.members import rules_of


@frozen(kw_only=True)
class Line:
    """One thing that happened, and what it did to the warband's gold, experience and supplies."""

    rule: str
    """The section of the book."""
    text: str
    gold: int = 0
    """The change in gold less debt."""
    experience: int = 0
    supplies: int = 0

    def __str__(self) -> str:
        amounts = [f"{self.gold:+}gc"] * bool(self.gold) + [f"{self.experience:+} experience"] * bool(self.experience)
        amounts += [f"{self.supplies:+}sp"] * bool(self.supplies)
        return self.text + (f" ({', '.join(amounts)})" if amounts else "")


@frozen(kw_only=True)
class Ledger:
    """A warband after a step, and how it came to be so."""

    warband: Warband
    lines: tuple[Line, ...]

    @property
    def gold(self) -> int:
        """The whole change in gold less debt."""
        return sum(line.gold for line in self.lines)

    @property
    def experience(self) -> int:
        """The whole change in unspent experience."""
        return sum(line.experience for line in self.lines)

    @property
    def supplies(self) -> int:
        """The whole change in supply points."""
        return sum(line.supplies for line in self.lines)

    def then(self, later: "Ledger") -> "Ledger":
        """One account of this step and the next."""
        return Ledger(warband=later.warband, lines=self.lines + later.lines)

    def explain(self) -> str:
        """Every roll and change, under the book's headings."""
        text, rule = [], ""
        for line in self.lines:
            text += [line.rule] * (line.rule != rule) + [f"  {line}"]
            rule = line.rule
        return "\n".join(text)

    def __str__(self) -> str:
        return self.explain()


class Clerk:
    """Holds a warband while steps change it. Gold, experience and supplies change only here, so ledgers balance."""

    def __init__(self, warband: Warband, rules: Ruleset | None, dice: object = None, choices: object = None) -> None:
        self.rules, self.warband = rules_of(warband, rules), warband
        if not self.rules.frame.campaign:
            raise RuleViolation(
                "The Campaign", "this edition's campaign is left to the players, as our source only sums it up"
            )
        self.chance = Chance.of(ScriptedDice([]) if dice is None else dice, choices)
        self.rule = ""
        """The section of the book that the next lines come under."""
        self._lines: list[Line] = []

    def ledger(self) -> Ledger:
        self._take_events()
        return Ledger(warband=self.warband, lines=tuple(self._lines))

    def under(self, rule: str) -> None:
        self._take_events()
        self.rule = rule

    def note(self, text: str, *, gold: int = 0, experience: int = 0) -> None:
        self._take_events()
        self._lines.append(Line(rule=self.rule, text=text, gold=gold, experience=experience))

    def change(self, **changes: Any) -> None:
        self.warband = evolve(self.warband, **changes)

    def remember(self, **changes: Any) -> None:
        """Change what has been done since the last game."""
        self.change(interval=evolve(self.warband.interval, **changes))

    def mark(self, what: str) -> None:
        """Remember something that can be done only once between two games."""
        self.remember(attempted=(*self.warband.interval.attempted, what))

    def is_marked(self, what: str) -> bool:
        return what in self.warband.interval.attempted

    def earn(self, gold: int, why: str) -> None:
        """Income pays off debt first."""
        repaid = min(gold, self.warband.debt)
        self.change(gold=self.warband.gold + gold - repaid, debt=self.warband.debt - repaid)
        self.note(why + (f", of which {repaid}gc repays debt" if repaid else ""), gold=gold)

    def can_pay(self, gold: int) -> bool:
        return not gold or (not self.warband.debt and gold <= self.warband.gold)

    def pay(self, gold: int, why: str, *, on_credit: bool = False) -> None:
        warband = self.warband
        if not on_credit and not self.can_pay(gold):
            has = f"owes {warband.debt}gc and can spend nothing" if warband.debt else f"has {warband.gold}gc"
            raise RuleViolation("Spending Treasure", f"{why}: that costs {gold}gc, and {warband} {has}")
        paid = min(gold, max(warband.gold, 0))
        self.change(gold=warband.gold - paid, debt=warband.debt + gold - paid)
        self.note(why + (f", with {gold - paid}gc left owing" if paid < gold else ""), gold=-gold)

    def gain(self, experience: int, why: str) -> None:
        self.change(experience=self.warband.experience + experience)
        self.note(why, experience=experience)

    def stock(self, supplies: int, why: str) -> None:
        self._take_events()
        self.change(supplies=(self.warband.supplies or 0) + supplies)
        self._lines.append(Line(rule=self.rule, text=why, supplies=supplies))

    def who(self, figure: Figure | None = None) -> Who:
        figure = figure or self.warband.wizard
        return Who(name=figure.name, id=figure.id)

    def roll(self, why: str, figure: Figure | None = None, sides: int = D20.sides) -> int:
        (face,) = self.chance.throw(Die(1, sides), self.who(figure), why)
        for mutation in figure.mutations if figure and face in MIDDLING else ():
            if says(mutation, BodyFlag.NEVER_MIDDLING):
                self.note(f"{figure} must re-roll its {face}, for {mutation}")
                return self.chance.throw(Die(1, sides), self.who(figure), why)[0]
        return face

    def roll_on(self, table: str, figure: Figure | None = None) -> tuple[int, tuple[str, ...]]:
        """A roll on a table, and what it gives. The caller notes it."""
        found = naming.roll_table(table, self.rules.content)
        face = self.roll(f"roll on the {found.name} table", figure, found.sides)
        return face, found.read(face)

    def ask(
        self, kind: str, question: str, answers: tuple[Answer, ...], figure: Figure | None = None, **more: Any
    ) -> Answer:
        """The first answer is the default, and the advice unless that is given."""
        more = {"default": answers[0], "advice": answers[0]} | more
        return self.chance.choose(Decision(kind=kind, who=self.who(figure), question=question, answers=answers, **more))

    def _take_events(self) -> None:
        """What resolvers have reported goes into the ledger too."""
        self._lines += [Line(rule=self.rule, text=str(entry)) for entry in self.chance.log]
        self.chance.log.clear()

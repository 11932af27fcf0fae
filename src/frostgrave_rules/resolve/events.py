"""What happened in a call, as data. The words of an explanation are derived from it."""

from attrs import frozen

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import Modifier


@frozen(kw_only=True)
class Event:
    """One step of a result. Kinds are an open set.

    In a "roll", the dice and the modifiers add up to `value`; in a "damage", the modifiers alone do.
    A "health" event takes a figure's Health from `against` to `value`. Other kinds say what happened in `what`.
    """

    kind: str
    who: Who
    what: str = ""
    dice: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    value: int | None = None
    against: int | None = None
    """The target number of a roll."""

    def __str__(self) -> str:
        sums = ", ".join(f"{modifier.amount:+} {modifier.source}" for modifier in self.modifiers)
        match self.kind:
            case "roll":
                dice = f"{'+'.join(map(str, self.dice))} on the {'die' if len(self.dice) == 1 else 'dice'}"
                needing = "" if self.against is None else f", needing {self.against}"
                return f"{self.who}'s {self.what}: {dice}{f', {sums} = {self.value}' if sums else ''}{needing}"
            case "damage":
                return f"{self.what} to {self.who}: {sums.removeprefix('+')} = {self.value}"
            case "health":
                return f"{self.who} goes from {self.against} Health to {self.value}{'' if self.value else ' and falls'}"
            case _:
                return f"{self.who} {self.what}"


@frozen(kw_only=True)
class Consequence:
    """Something that needs the table, and so is left to the players or the app. Kinds are an open set."""

    kind: str
    who: Who
    source: str
    """The spell, item or rule that calls for it."""
    text: str
    inches: float | None = None
    what: str = ""
    """The creature, potion or spell in question."""
    by: Who | None = None
    """The other figure of the attack that it follows from, if it does."""

    def __str__(self) -> str:
        details = [self.what] if self.what and self.kind != "summon" else []
        details += [] if self.inches is None else [f'{self.inches:g}"']
        subject = self.what if self.kind == "summon" else self.who
        return f"{self.source}: {subject} {self.text}" + (f" ({', '.join(details)})" if details else "")


def tell(chance: Chance, kind: str, who: Who, what: str) -> None:
    chance.note(Event(kind=kind, who=who, what=what))


def cast_list(*parts: tuple[str, Figure]) -> list[Who]:
    """Who is who in one call, from (role, figure) pairs. Figures that share a name are told apart."""
    names = [figure.name for _, figure in parts]
    roles = [role for role, _ in parts]
    listed = []
    for place, (role, figure) in enumerate(parts):
        number = f" {roles[: place + 1].count(role)}" if roles.count(role) > 1 else ""
        name = figure.name if names.count(figure.name) == 1 else f"{figure.name} ({role}{number})"
        listed.append(Who(name=name, id=figure.id, role=role))
    return listed

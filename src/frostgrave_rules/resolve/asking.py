"""The small questions and rolls that items and abilities put to a player."""

from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import D20, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.resolve.events import Event, tell


def agrees(
    chance: Chance, who: Who, kind: str, source: str, what: str = "", *, advice: bool, **roll: int | None
) -> bool:
    """Whether it uses `source` to do `what`. `roll` is what a `Decision` can say of the roll in question."""
    deed = f"{source} to {what}" if what else source
    decision = Decision(
        kind=kind,
        who=who,
        question=f"use {deed}?",
        answers=(False, True),
        default=False,
        advice=advice,
        source=source,
        **roll,
    )
    if taken := bool(chance.choose(decision)):
        tell(chance, "item_used", who, f"uses {deed}")
    return taken


def rolled_for(chance: Chance, who: Who, source: str) -> int:
    (face,) = chance.throw(D20, who, f"roll for {source}")
    chance.note(Event(kind="roll", who=who, what=f"roll for {source}", dice=(face,), value=face))
    return face

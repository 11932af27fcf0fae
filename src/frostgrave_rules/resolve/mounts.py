"""Magic that is aimed at a rider, and falls on its mount."""

from attrs import evolve

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve.acts import Act, Mark, Working
from frostgrave_rules.resolve.events import Consequence, tell
from frostgrave_rules.resolve.hazards import harmed

THROWN = "thrown"
"""A kind of consequence. Its `what` is the Casting Roll of the spell that the mount is under."""
MOUNT_GAINS = "mount_gains"
"""A kind of consequence that can follow it. Its `what` is a further effect for the mount."""
THROWN_DAMAGE = 1


def riderless(rider: Figure, mount: Item, rules: Ruleset) -> Figure:
    """The mount as a figure of its own, with its tack."""
    assert mount.use
    tack = tuple([each for each in rider.carried if has_flag(each, TableFlag.TACK)])
    return evolve(figure(mount.use.deeds[0].what, permanent=False, rules=rules), items=tack)


def _mount(work: Working, mark: Mark) -> Item | None:
    if not mark.figure.items:
        return None
    found = sheet_of(mark.figure, work.rules).view(*work.facts).flagged(BlowFlag.MOUNT_IS_TARGET)
    return found.owner if found and isinstance(found.owner, Item) else None


def borne_by(work: Working, mark: Mark) -> Mark:
    """What the magic really falls on: mostly, the very same mark."""
    if (mount := _mount(work, mark)) is None:
        return mark
    steed = evolve(riderless(mark.figure, mount, work.rules), situation=mark.figure.situation)
    return mark._replace(figure=steed, who=evolve(mark.who, name=f"{mark.who.name}'s {mount}"), is_user=False)


def throw(rider: Act, steed: Figure) -> None:
    """The mount has come under a spell, and keeps any treasure."""
    chance, work, who, mount = rider.chance, rider.work, rider.mark.who, _mount(rider.work, rider.mark)
    assert mount
    tell(chance, "note", who, "is thrown")
    rider.becomes(evolve(replacing(rider.target, mount, evolve(mount, ruined=True)), treasure=0))
    if work.rules.options.spellbound_horse_hurts_rider:
        rider.change_target(harmed(chance, work.rules, who, rider.target, "for being thrown", THROWN_DAMAGE, ()))
    text, roll = f"is on foot, and its {mount} is under the spell", str(steed.effects[-1].casting_roll)
    chance.note(Consequence(kind=THROWN, who=who, by=work.who, source=work.source.name, text=text, what=roll))


def pass_on(rider: Act, lasting: Lasting) -> bool:
    """If the spell took a mount from under the figure that it was aimed at, a further effect goes to that too."""
    work, who = rider.work, rider.mark.who
    if (mount := work.magic.lasting and _mount(work, rider.mark)) is None:
        return False
    text, source = f"leaves its {mount} with {lasting} too", work.source.name
    rider.chance.note(Consequence(kind=MOUNT_GAINS, who=who, by=work.who, source=source, text=text, what=lasting.name))
    return True

"""Retirement, and New Wizards: the apprentice's promotion."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Absence, Companion, Warband
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.checking import is_dead


def succeed(
    warband: Warband, *, dice: DiceLike | None = None, choices: Choices | None = None, rules: Ruleset | None = None
) -> Ledger:
    """Retire any spellcaster who is still blind, and promote the apprentice of a dead wizard of high enough level.

    A wizard whom nobody succeeds stays dead in its place, which `check` reports: the player starts a new warband.
    """
    clerk = Clerk(warband, rules, dice, choices)
    settle(clerk)
    return clerk.ledger()


def settle(clerk: Clerk) -> None:
    clerk.under("Permanent Injuries")
    for member in fates.living(clerk.warband):
        if fates.must_retire(member):
            fates.die(clerk, member, revivable=False)
            clerk.note(f"{member} must retire, and counts as dead")
    warband, heir = clerk.warband, clerk.warband.apprentice
    if not is_dead(warband, warband.wizard):
        return
    clerk.under("New Wizards")
    if warband.level < (least := clerk.rules.options.succession_level) or heir is None:
        why = f"was below level {least}" if heir else "leaves no apprentice"
        clerk.note(f"{warband.wizard} {why}, so the warband is at an end")
    elif clerk.ask("promote", f"take the place of {warband.wizard}?", (True, False), heir):
        _promote(clerk, heir)
    else:
        clerk.note(f"{heir} is not promoted, so the warband is at an end")


def _promote(clerk: Clerk, heir: Figure) -> None:
    old, master = clerk.warband, clerk.warband.wizard
    name = master.type.name if heir.name == heir.type.name else heir.name
    # Exchanged, so that the old wizard's companion waits for the next apprentice.
    ids = {heir.id: master.id, master.id: members.APPRENTICE}
    effects = tuple(evolve(each, caster=ids.get(each.caster, each.caster)) for each in heir.effects)
    wizard = evolve(heir, id=master.id, name=name, type=master.type, effects=effects)
    attempts = [each.partition(" ") for each in old.interval.attempted]
    clerk.remember(attempted=tuple(f"{master.id} {what}" for who, _, what in attempts if who == heir.id))
    clerk.change(
        wizard=members.rested(wizard, clerk.rules),
        apprentice=None,
        misread=(),
        unreadable=(),
        level=max(old.level - clerk.rules.options.succession_levels_lost, 0),
        absences=[
            Absence(figure=ids.get(it.figure, it.figure), why=it.why) for it in old.absences if it.figure != master.id
        ],
        companions=[Companion(figure=it.figure, caster=ids.get(it.caster, it.caster)) for it in old.companions],
        haunts=tuple((master.id, rival) for caster, rival in old.haunts if caster == heir.id),
        bodies=tuple(body for body in old.bodies if body.figure != master.id),
    )
    text = f"{heir} becomes a wizard of level {clerk.warband.level}, and what {master} carried is lost"
    clerk.gain(-old.experience, text)

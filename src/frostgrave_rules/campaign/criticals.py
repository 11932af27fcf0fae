"""What Casting Roll Criticals do to a warband, beyond the workshop."""

from attrs import evolve

from frostgrave_rules.campaign import fates, injuries
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.rites.wishes import Boon, Wish
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Variant
from frostgrave_rules.model.warbands import Away
from frostgrave_rules.resolve import twists
from frostgrave_rules.resolve.adapting import bringing, twisted
from frostgrave_rules.warbands import members


def rewished(clerk: Clerk, wish: Wish, twist: Twist) -> tuple[Wish, Twist]:
    """The wish as a success changes it. Another creature takes the place of any favour."""
    magic = twisted(wish.spell.magic, twist)
    if twist.or_brings and twists.takes_other(clerk.chance, clerk.who(wish.caster), wish.spell, twist):
        if magic.variants:
            wish = wish._replace(declare=twist.or_brings)
            magic = evolve(magic, variants=(*magic.variants, Variant(name=twist.or_brings)))
        magic, twist = bringing(magic, twist.or_brings), evolve(twist, favours=())
    return wish._replace(spell=evolve(wish.spell, magic=magic)), twist


def _give(clerk: Clerk, member: Figure, lasting: Lasting, caster: str = "") -> None:
    fates.update(clerk, members.with_effect(member, lasting, clerk.rules, caster=caster))
    clerk.note(f"{member} has {lasting}")


def favour(clerk: Clerk, wish: Wish, boon: Boon, twist: Twist) -> None:
    """What a success adds to a boon that has been granted."""
    if twist.deepens:
        clerk.remember(deep_secrets=clerk.warband.interval.deep_secrets + 1)
        clerk.note("it will be rolled for a third time")
    if not boon.subject:
        return
    if favours := {each.name: each for each in (*twist.favours, *filter(None, [twist.gives]))}:
        names, member = tuple(favours), clerk.warband.member(boon.subject)
        name = clerk.ask("favour", f"give {member} which?", names, wish.caster) if names[1:] else names[0]
        _give(clerk, member, favours[str(name)], wish.caster.id)
    if twist.attribute:
        member = clerk.warband.member(boon.subject)
        fates.update(clerk, twists.endowed(clerk.chance, clerk.who(member), member, twist, clerk.rules))


def backfire(clerk: Clerk, wish: Wish, boon: Boon, twist: Twist) -> None:
    """`boon` is what the failed spell would have brought."""
    if twist.lends and boon.subject:
        form = boon.warband.member(boon.subject).type.name if twist.lends == "same" else ""
        clerk.remember(windfalls=(*clerk.warband.interval.windfalls, (wish.spell.name, form)))
        clerk.note(f"an opponent in the next game may have what {wish.spell} brings")
    if twist.injures and boon.subject:
        patient = fates.named(clerk.warband, boon.subject)
        if patient not in fates.living(clerk.warband):
            if clerk.rules.options.failed_resurrection_saps_caster:
                _give(clerk, clerk.warband.member(wish.caster), twist.injures)
            else:
                clerk.note(f"left to the players: {patient} has {twist.injures} if it is raised in some other way")
        elif injuries.injure(clerk, patient) == fates.WOUNDED:
            clerk.warband = fates.with_away(clerk.warband, patient, Away.WOUNDED)

"""A spell that a blow lays on its victim, as if its striker had cast it."""

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.arming import is_losable, is_magic
from frostgrave_rules.model.clauses import Fact, Flag, Verb
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import facts_of
from frostgrave_rules.model.sheets import Sheet
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Upshot
from frostgrave_rules.model.words.casting import CastingQuantity
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, Spent
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.stat_rolls import WithinAttack


def inflicted(chance: Chance, upshot: Upshot, striker: Sheet, who: Who, victim: Sheet, gone: Spent) -> Change:
    """Only the spell's lasting effect is laid; or, if it decays a weapon, a random one is lost."""
    spell = naming.spell(upshot.spell, victim.rules.content)
    facts, magic, cost = facts_of(spell), spell.magic, NO_CHANGE
    view = victim.view(*facts)
    if not victim.as_foe or view.flagged(Flag.SPELL_PROOF) or not magic.works_on(view.facts):
        return NO_CHANGE
    if any(rolled_for(chance, who, it.source) >= it.amount for it in view.find(CastingQuantity.SHRUGS_ON, Verb.ADD)):
        return NO_CHANGE
    if magic.resist:
        name = f"Will Roll against {spell}"
        test = WithinAttack(victim, who, Stat.WILL, upshot.casting_roll, (), name, gone, (Fact.RESISTING, *facts))
        passed, cost = test.take(chance)
        if passed:
            return cost
    if any(each.do == "decay" for each in magic.deeds):
        return cost.plus(_decayed(chance, who, victim.figure))
    for deed in [each for each in magic.deeds if each.do == "table"]:
        chance.note(Consequence(kind=deed.what, who=who, source=spell.name, text=deed.text))
    laid = Alteration("lay", lasting=magic.lasting, casting_roll=upshot.casting_roll, caster=striker.figure.id)
    return cost.plus(Change(alterations=(laid,)))


def _decayed(chance: Chance, who: Who, figure: Figure) -> Change:
    weapons = [it for it in figure.of_kind(ItemKind.MELEE, ItemKind.MISSILE) if is_losable(it)]
    mundane = [it for it in weapons if figure.situation.mundane_items or not is_magic(figure, it.id)]
    face = chance.throw(Die(1, len(weapons)), who, "roll for which weapon")[0] if mundane and weapons[1:] else 1
    lost = [it for it in weapons[face - 1 : face] if it in mundane]
    return Change(alterations=tuple([Alteration("ruin", it.handle) for it in lost]))

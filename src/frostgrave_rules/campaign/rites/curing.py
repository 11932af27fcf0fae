"""Spells that cure the injured and bring back the dead."""

from collections.abc import Mapping

from attrs import evolve

from frostgrave_rules._names import match
from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, label
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.warbands import Away
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.resolve.adapting import spell_view
from frostgrave_rules.warbands import members

INJURIES, WOUND, RESURRECTION = "Injuries", "Wound", "Resurrection"


def _works_on(wish: Wish, patient: Figure) -> bool:
    if not wish.rules.books:
        return True
    caster, view = (spell_view(each, wish.spell, wish.rules, Fact.OUT_OF_GAME) for each in (wish.caster, patient))
    return not view.flagged(Flag.SPELL_PROOF) and (
        "self:undead" in view.facts or not caster.flagged(BlowFlag.HEALS_UNDEAD)
    )


def _cures(wish: Wish) -> list[Wish]:
    warband = wish.warband
    injured = sorted(fates.living(warband), key=lambda each: not fates.must_retire(each))
    wishes = [(RESURRECTION, each) for each in fates.revivable(warband)]
    wishes += [(INJURIES, each) for each in injured if each.injuries]
    wishes += [(WOUND, each) for each in warband.members if fates.why_away(warband, each) is Away.WOUNDED]
    wishes.sort(key=lambda pair: (not fates.must_retire(pair[1]), pair[1].school is None))
    return [wish._replace(declare=what, target=each.id) for what, each in wishes if _works_on(wish, each)]


def _cure(wish: Wish) -> Boon:
    warband, rules = wish.warband, wish.rules
    what = wish.declare and match(f"form of {wish.spell}", wish.declare, (INJURIES, WOUND, RESURRECTION))
    chosen = _only(wish, _cures(wish), what)
    target, (plain, raising) = fates.named(warband, str(chosen.target)), wish.forms
    if chosen.declare == RESURRECTION:
        after, text = fates.revived(warband, target, wish.spell.name, rules), "lives again"
    elif chosen.declare == INJURIES:
        after, text = fates.cured(warband, target, rules), "is rid of its permanent injuries"
    else:
        after, text = fates.lodged(fates.with_away(warband, target, None), rules), "can play the next game"
    return Boon(after, f"{target} {text}", raising if chosen.declare == RESURRECTION else plain, subject=target.id)


def _mendings(wish: Wish) -> list[Wish]:
    hurts = dict.fromkeys((each, injury) for each in fates.living(wish.warband) for injury in each.injuries)
    worst = sorted(hurts, key=lambda pair: not (fates.must_retire(pair[0]) and pair[1].retires))
    return [wish._replace(declare=injury.name, target=each.id) for each, injury in worst if _works_on(wish, each)]


def _only(wish: Wish, wishes: list[Wish], what: str | None) -> Wish:
    """The one wish that fits as much as the caster has said."""
    whom = None if wish.target is None else fates.named(wish.warband, wish.target).id
    found = [it for it in wishes if what in (None, it.declare) and whom in (None, it.target)]
    wish.need(found, f"there is nothing of the kind to cure{f' in {wish.target}' if whom else ''}")
    if len(found) > 1:
        raise BadArgument(f"{wish.spell} needs declare and target: {' or '.join(map(label, found))}")
    return found[0]


def _mend(wish: Wish) -> Boon:
    chosen = _only(wish, _mendings(wish), wish.declare and naming.injury(wish.declare, wish.rules.content).name)
    target = wish.warband.member(str(chosen.target))
    mended = evolve(target, injuries=tuple(each for each in target.injuries if each.name != chosen.declare))
    after = members.with_member(wish.warband, members.rested(mended, wish.rules), wish.rules)
    return Boon(after, f"{target} is rid of its {chosen.declare}")


def _revivals(wish: Wish) -> list[Wish]:
    dearest = sorted(fates.revivable(wish.warband), key=lambda each: -(each.type.cost or 0))
    return [wish._replace(target=each.id) for each in dearest if _works_on(wish, each)]


def _revive(wish: Wish) -> Boon:
    body = fates.named(wish.warband, str(_only(wish, _revivals(wish), None).target))
    return Boon(fates.revived(wish.warband, body, wish.spell.name, wish.rules), f"{body} lives again")


RITES: Mapping[str, Rite] = {
    "cure": Rite(_cure, _cures, ("declare", "target")),
    "mend": Rite(_mend, _mendings, ("declare", "target")),
    "revive": Rite(_revive, _revivals, ("target",)),
}

"""What a target does to stop a spell, to turn it back or to gain by it."""

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Fact, Verb
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.model.sheets import Sheet, sheet_of, starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.model.words.conclave import ConclaveQuantity
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.resolve import deeds, utilizing
from frostgrave_rules.resolve.acts import Act, Mark, Working
from frostgrave_rules.resolve.aiming import Cover
from frostgrave_rules.resolve.asking import agrees, rolled_for
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.events import tell
from frostgrave_rules.resolve.stat_rolls import take, test_of
from frostgrave_rules.resolve.workings import on_caster

_GUARDS = (
    CastingQuantity.REFLECTS_ON,
    CastingQuantity.CATCHES_ON,
    CastingQuantity.TARGETED_HEALING,
    ConclaveQuantity.SWALLOWS_ON,
)


def is_guarded(work: Working) -> bool:
    """Whether any target has something to say to a spell, besides the roll to resist it."""
    sheets = [sheet_of(mark.figure, work.rules) for mark in work.marks]
    shielded = any(_shielding(work, mark, it) for mark, it in zip(work.marks, sheets, strict=True) if it.triggers)
    return shielded or bool(forestalling(work)) or any(word in sheet.clauses for sheet in sheets for word in _GUARDS)


def forestalling(work: Working) -> list[Primed]:
    """The abilities with which a spell's named target can make it fail unrolled."""
    mark = work.marks[0] if work.marks and work.magic.aim not in (Aim.AREA, Aim.EVERYONE) else None
    if mark is None or mark.is_user or not mark.figure.traits:
        return []
    return utilizing.called_on(sheet_of(mark.figure, work.rules), [HeritorFact.TARGETED])


def forestall(chance: Chance, work: Working, ability: Primed) -> tuple[bool, Change]:
    """Whether the spell comes to nothing, and what that costs its target."""
    mark = work.marks[0]
    gain = 0 if mark.friend or work.magic.aim is Aim.FRIEND else utilizing.DECISIVE
    works, cost = utilizing.offer(chance, mark.who, sheet_of(mark.figure, work.rules), ability, gain)
    if works:
        tell(chance, "failed", work.who, f"fails to cast {work.source} because of {ability.source}")
    return works or cost.damage >= mark.figure.health, cost


def wards_off(act: Act) -> bool:
    return _reflects(act) or _catches(act) or _swallows(act) or _shields(act)


def _reflects(act: Act) -> bool:
    for active in act.view_of(act.target).find(CastingQuantity.REFLECTS_ON, Verb.ADD)[:1]:
        if rolled_for(act.chance, act.mark.who, active.source) >= active.amount:
            tell(act.chance, "note", act.mark.who, f"turns {act.work.source} back on {act.work.who}")
            act.progress = on_caster(act.chance, act.work, act.work.magic, act.progress)._replace(reflected=True)
            return True
    return False


def _shielding(work: Working, mark: Mark, sheet: Sheet) -> list[Primed]:
    """The abilities with which a Heritor can make this spell's shot miss."""
    hidden = deeds.shoots(work.magic) and mark.sight.cover is not Cover.NONE
    return utilizing.called_on(sheet, [Fact.SHOT, Fact.DEFENDING, HeritorFact.IN_COVER] * hidden)


def _shields(act: Act) -> bool:
    rules = act.work.rules
    for ability in _shielding(act.work, act.mark, sheet_of(act.target, rules)):
        gain = 0 if act.mark.friend or act.work.magic.aim is Aim.FRIEND else utilizing.DECISIVE
        works, cost = utilizing.offer(act.chance, act.mark.who, sheet_of(act.target, rules), ability, gain)
        act.change_target(cost)
        if works or not act.target.health:
            return True
    return False


def _swallows(act: Act) -> bool:
    for active in act.view_of(act.target).find(ConclaveQuantity.SWALLOWS_ON, Verb.ADD)[:1]:
        if rolled_for(act.chance, act.mark.who, active.source) >= active.amount:
            tell(act.chance, "note", act.mark.who, f"swallows {act.work.source}")
            act.change_target(Change(healing=starting_health(act.target, act.work.rules)))
            return True
    return False


def _catches(act: Act) -> bool:
    work, who, distance = act.work, act.mark.who, act.mark.sight.distance
    view = act.view_of(act.target)
    ready = [active for active in view.find(CastingQuantity.CATCHES_ON) if active.charges]
    if not (ready and deeds.shoots(work.magic)):
        return False
    if not agrees(act.chance, who, "catch", ready[0].source, f"catch {work.source}", advice=True):
        return False
    if distance is not None and distance <= view.greatest(CastingQuantity.NEAR_WITHIN):
        view = view.knowing(CastingFact.NEAR)
    act.change_target(Change(spent=((ready[0].handle, 1),)))
    own = {each.clause for each in view.find(CastingQuantity.CATCHES_ON) if each.handle == ready[0].handle}
    against = sum([each.amount for each in own])  # a second glove does not make it harder
    tested = take(act.chance, test_of(work.rules, who, act.target, Stat.WILL), against)
    act.becomes(tested.figure, tested.damage)
    return tested.passed


def soothe(act: Act) -> None:
    view = act.view_of(act.target).knowing(*[Fact.SHOT] * deeds.shoots(act.work.magic))
    healing = view.changed(CastingQuantity.TARGETED_HEALING, 0)
    if healing and act.target.health and act.work.magic.aim not in (Aim.AREA, Aim.EVERYONE):
        act.change_target(Change(healing=healing))

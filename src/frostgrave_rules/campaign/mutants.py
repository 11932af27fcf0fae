"""What mutations do between games. One that leaves a lasting mark has a condition of its own name."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from attrs import evolve

from frostgrave_rules.campaign import captains, fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.bodies import BodyFlag, BodyQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.resolve.mutating import is_spent, tattooed
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.captains import is_captain
from frostgrave_rules.warbands.household import adds, alone, mentions, says

RULE = "Grave Mutations"
_NOBODY, _READIED = "nobody", "mutations"


def _with(clerk: Clerk, among: tuple[Figure, ...], word: str) -> Iterator[tuple[Figure, Mutation]]:
    """Each such mutation, with its bearer as it is by then, if that is still alive."""
    for id, mutation in [(it.id, each) for it in among for each in it.mutations if mentions(each, word)]:
        yield from ((it, mutation) for it in fates.living(clerk.warband) if it.id == id)


def _mark(clerk: Clerk, member: Figure, name: str) -> Figure:
    condition = naming.condition(name, clerk.rules.content)
    fates.update(clerk, members.with_effect(clerk.warband.member(member), condition, clerk.rules))
    clerk.note(f"{member}, for {name}: {condition.summary.rstrip('.')}")
    return clerk.warband.member(member)


def _roll(clerk: Clerk, member: Figure, mutation: Mutation) -> int:
    face = clerk.roll(f"roll for {mutation}", member)
    clerk.note(f"{member} rolls {face} for {mutation}")
    return face


def _pick(clerk: Clerk, member: Figure, why: str, among: int) -> int:
    return clerk.chance.throw(Die(1, among), Who(name=member.name, id=member.id), why)[0] - 1


def before_game(clerk: Clerk) -> None:
    if clerk.is_marked(_READIED) or not any(each.mutations for each in clerk.warband.members):
        return
    clerk.mark(_READIED)
    clerk.under(RULE)
    for member, _ in _with(clerk, clerk.warband.members, MutationFlag.TATTOOED):
        fates.update(clerk, inked := tattooed(member, partial(_pick, clerk, member), clerk.rules))
        for word in inked.effects[len(member.effects) :]:
            clerk.note(f"{member} has {word}")
    for member, mutation in _with(clerk, clerk.warband.fielded, BodyQuantity.SLEEPS_ON):
        _sleep_or_wake(clerk, member, mutation)
    for member, mutation in _with(clerk, clerk.warband.fielded, BodyQuantity.CRAVING):
        fee = adds(mutation, BodyQuantity.CRAVING)
        if clerk.can_pay(fee) and clerk.ask("craving", f"pay {fee}gc?", (True, False), member, source=mutation.name):
            clerk.pay(fee, f"{member} feeds its {mutation}")
        else:
            _mark(clerk, member, mutation.name)
    for member, mutation in _with(clerk, clerk.warband.fielded, BodyQuantity.REVEALS_ON):
        if _roll(clerk, member, mutation) >= adds(mutation, BodyQuantity.REVEALS_ON):
            only_one = any(each.between_games == "reveal" for each in clerk.rules.content.spells)
            clerk.remember(secrets=1 if only_one else clerk.warband.interval.secrets + 1)
            clerk.note("A secret is revealed")


def _sleep_or_wake(clerk: Clerk, member: Figure, mutation: Mutation) -> None:
    if _roll(clerk, member, mutation) <= adds(mutation, BodyQuantity.SLEEPS_ON):
        _mark(clerk, member, mutation.name)
        clerk.warband = fates.with_away(clerk.warband, member, Away.DETAINED)
        free = {it.name: it for it in clerk.rules.content.figures if it.kind is FigureKind.SOLDIER and it.cost == 0}
        if kind := free.get(str(clerk.ask("stand_in", "who stands in for it?", (*free, _NOBODY), member))):
            guest = members.new_soldier(clerk.warband, kind, None, False, clerk.rules)
            clerk.warband = members.with_soldier(clerk.warband, guest)
            clerk.note(f"{guest} stands in for one game")
    elif slept := [each for each in member.effects if each.name == mutation.name]:
        fates.update(clerk, lift(member, slept, clerk.rules))
        _mark(clerk, member, slept[0].lasting.becomes)


def first_roll(warband: Warband) -> int:
    """What is added to the warband's first Survival Roll after a game."""
    return sum(adds(each, BodyQuantity.FIRST_SURVIVAL_ROLL) for it in fates.living(warband) for each in it.mutations)


def survival_die(clerk: Clerk, member: Figure, table: str) -> int:
    more = sum(adds(each, BodyQuantity.SURVIVAL_DICE) for each in member.mutations)
    faces = [clerk.roll_on(table, member)[0] for _ in range(1 + abs(more))]
    if more:
        clerk.note(f"{member} keeps the {'highest' if more > 0 else 'lowest'} of {', '.join(map(str, faces))}")
    return max(faces) if more > 0 else min(faces)


def favours(member: Figure) -> list[tuple[Mutation, int]]:
    return [(each, bonus) for each in member.mutations if (bonus := adds(each, BodyQuantity.FAVOUR))]


def calls_in(clerk: Clerk, member: Figure, favour: Mutation, better: str, *, dying: bool) -> bool:
    if not clerk.ask("favour", f"give up {favour}, for {better}?", (False, True), member, advice=dying):
        return False
    member = clerk.warband.member(member)
    fates.update(clerk, evolve(member, mutations=without(member.mutations, favour)))
    clerk.note(f"{member} calls in its {favour}")
    return True


def is_reborn(clerk: Clerk, member: Figure) -> bool:
    """Whether it rolls again for a death, having paid for that."""
    sources = [it for flag in (BodyFlag.CANNOT_DIE, BodyFlag.DEATHLESS) for it in member.mutations if says(it, flag)]
    for mutation in sources:
        if says(mutation, BodyFlag.CANNOT_DIE) or clerk.ask(
            "survival_reroll", "re-roll Dead?", (True, False), member, source=mutation.name
        ):
            _mark(clerk, member, mutation.name)
            levels = adds(mutation, BodyQuantity.REBIRTH_LEVELS)
            if member.id == clerk.warband.wizard.id:
                clerk.change(level=max(clerk.warband.level - levels, 0))
                clerk.note(f"{member} is now of level {clerk.warband.level}")
            elif is_captain(member):
                captains.lose_levels(clerk, clerk.warband.member(member), levels)
            return True
    return False


def spends_life(clerk: Clerk, member: Figure) -> bool:
    """Whether a death is a Full Recovery. It is asked only if that would change what the figure is."""
    for mutation in [each for each in member.mutations if mentions(each, BodyQuantity.LIVES)]:
        lives = adds(mutation, BodyQuantity.LIVES) * member.mutations.count(mutation)
        if sum(each.name == mutation.name for each in member.effects) >= lives:
            continue
        price = naming.condition(mutation.name, clerk.rules.content).traits
        if not price or clerk.ask("extra_life", f"live on as {price[0]}?", (True, False), member, source=mutation.name):
            _mark(clerk, member, mutation.name)
            return True
    return False


def meets_injury(member: Figure, injury: Injury, flag: BodyFlag) -> Mutation | None:
    return next((each for each in member.mutations if says(each, flag, {f"foe:{injury.key}"})), None)


def scar(clerk: Clerk, member: Figure) -> None:
    for _, mutation in _with(clerk, (member,), BodyFlag.SCARS):
        _mark(clerk, member, mutation.name)


def after_game(clerk: Clerk, played: Warband) -> None:
    """Once every Survival Roll has been made."""
    rule = clerk.rule
    clerk.under(RULE)
    for member, mutation in _with(clerk, played.fielded, BodyQuantity.YIELDS):
        least = adds(mutation, BodyQuantity.YIELDS_ON)
        if not least or _roll(clerk, member, mutation) >= least:
            clerk.earn(adds(mutation, BodyQuantity.YIELDS), f"{member}'s {mutation}")
    for member, mutation in _with(clerk, played.members, BodyQuantity.CURES_ON):
        _work_miracle(clerk, member, mutation)
    for member, mutation in _with(clerk, played.members, BodyFlag.ROTS):
        if alone(_mark(clerk, member, mutation.name), clerk.rules).value(Stat.HEALTH) <= 0:
            fates.die(clerk, clerk.warband.member(member), revivable=False)
            clerk.note(f"{member} has no Health left, and dies")
    for member in [each for each in fates.living(clerk.warband) if each.mutations and is_spent(each, clerk.rules)]:
        fates.die(clerk, member, revivable=False)
        clerk.note(f"{member} has no Will left, and dies")
    clerk.under(rule)


def _work_miracle(clerk: Clerk, member: Figure, mutation: Mutation) -> None:
    """With nobody to help, nothing is rolled."""
    raisings, cures = dict(_raisings(clerk)), dict(_cures(clerk))
    if not (raisings or cures):
        return
    face = _roll(clerk, member, mutation)
    offered = raisings if face >= adds(mutation, BodyQuantity.RAISES_ON) else {}
    offered |= cures if face >= adds(mutation, BodyQuantity.CURES_ON) else {}
    if not offered:
        return
    answer = str(clerk.ask("miracle", "work which miracle?", (*offered, "none"), member, source=mutation.name))
    if answer in offered:
        clerk.warband, text = offered[answer]
        clerk.note(text)


def _raisings(clerk: Clerk) -> Iterator[tuple[str, tuple[Warband, str]]]:
    fresh = {body.figure for body in clerk.warband.bodies if not body.preserved}
    for body in (each for each in fates.revivable(clerk.warband) if each.id in fresh):
        with suppress(RuleViolation):
            yield f"raise {body.id}", (fates.revived(clerk.warband, body, RULE, clerk.rules), f"{body} lives again")


def _cures(clerk: Clerk) -> Iterator[tuple[str, tuple[Warband, str]]]:
    for patient in sorted(fates.living(clerk.warband), key=lambda each: not fates.must_retire(each)):
        for injury in sorted(patient.injuries, key=lambda each: not each.retires):
            cured = members.rested(evolve(patient, injuries=without(patient.injuries, injury)), clerk.rules)
            after = members.with_member(clerk.warband, cured, clerk.rules)
            yield f"cure {patient.id} of {injury}", (after, f"{patient} is rid of its {injury}")

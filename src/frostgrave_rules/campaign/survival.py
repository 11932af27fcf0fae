"""Injury and Death: the first step after a game, which also clears away what lasted only for that game."""

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.campaign import bases, captains, dues, fates, keepsakes, luck, mutants, prosthetics, ragged, seals
from frostgrave_rules.campaign.experience import check_report
from frostgrave_rules.campaign.hunting import COMPONENT
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import D20, DiceLike
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.reports import ItemNote, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Interval, Warband
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.bodies import BodyFlag
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.captains import is_captain
from frostgrave_rules.warbands.checking import is_dead
from frostgrave_rules.warbands.household import adds, at_home, says
from frostgrave_rules.warbands.members import is_free

RULE = "Injury and Death"
SOLDIERS, SPELLCASTERS, INJURIES = "Soldier Survival", "Spellcaster Survival", "Permanent Injury"
DEAD, INJURED, WOUNDED, CLOSE_CALL = "Dead", "Permanent Injury", "Badly Wounded", "Close Call"
RECOVERED, REBORN = "Full Recovery", "Reborn"
TREATMENT_DISCOUNT = 10
MOST_REROLLS = 1000


def survive(
    warband: Warband,
    report: WarbandReport,
    *,
    dice: DiceLike | None = None,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Count a game, clear away what ended with it, and roll for each of the fallen in the report's order.

    A Permanent Injury is rolled straight after the roll that gave it. Treatment is offered once all have rolled.
    """
    clerk = Clerk(warband, rules, dice, choices)
    after_game(clerk, report)
    return clerk.ledger()


def after_game(clerk: Clerk, report: WarbandReport) -> None:
    check_report(report)
    clerk.under(RULE)
    before = clerk.warband
    if is_dead(before, before.wizard):
        raise RuleViolation("New Wizards", f"{before.wizard} is dead, so {before} cannot have played a game")
    fallen, deserted = _played(before, report.fallen), _played(before, report.deserted)
    if before.wizard in deserted or not set(fallen).isdisjoint(deserted):
        raise BadArgument("neither the wizard nor one of the fallen can be among those who deserted")
    captains.reward(clerk, before, report)
    for note in report.used:
        _use_up(clerk, note)
    low = _played(before, report.brought_low)
    for name, injury in report.mended:
        keepsakes.mend(clerk, clerk.warband.member(_played(before, (name,))[0]), injury)
    _clear(
        clerk,
        {each.id for each in fallen + low * clerk.rules.options.familiar_lost_at_one_health},
        {each.id for each in fallen},
    )
    ragged.set_out(clerk)
    for name, condition in report.afflictions:
        afflict(clerk, _played(before, (name,))[0], condition)
    bases.offer_to_leave(clerk)
    _age_bodies(clerk)
    for member in deserted:
        clerk.warband = members.without_member(clerk.warband, member)
        clerk.note(f"{member} has left the warband")
    rolling = [each for each in fallen if each.permanent]
    wounded = [it for it in rolling if fate_of(clerk, clerk.warband.member(it), first=it is rolling[0]) == WOUNDED]
    for member in wounded:
        mutants.scar(clerk, member)
        _tend(clerk, member)
    mutants.after_game(clerk, before)
    _end_haunts(clerk, fallen, report)
    dues.captures(clerk, report)
    for name in report.kept:
        keepsakes.keep(clerk, name)
    prosthetics.keep_up(clerk)
    seals.tidy(clerk)
    clerk.warband = fates.lodged(clerk.warband, clerk.rules)


def _end_haunts(clerk: Clerk, fallen: list[Figure], report: WarbandReport) -> None:
    """A rival is free once the caster has fallen in a game against it, or is dead."""
    rivals, living = set(map(key, report.rivals)), {each.id for each in fates.living(clerk.warband)}
    for caster, rival in clerk.warband.haunts:
        if caster not in living or (key(rival) in rivals and any(each.id == caster for each in fallen)):
            clerk.change(haunts=tuple(each for each in clerk.warband.haunts if each != (caster, rival)))
            clerk.note(f"The wizard of {rival} is haunted no more")


def afflict(clerk: Clerk, member: Figure, condition: str) -> None:
    """It is cleared away with whatever else ends with the next game, unless it is an injury."""
    if condition == INJURED:
        if member.permanent and injure(clerk, clerk.warband.member(member)) == WOUNDED:
            _tend(clerk, clerk.warband.member(member))
        return
    if injury := next((each for each in clerk.rules.content.injuries if each.name == condition), None):
        open_to_it = member.permanent and not _sheds(clerk, member, injury)
        if open_to_it and (member := clerk.warband.member(member)).injuries.count(injury) < injury.most:
            clerk.note(f"{_suffer(clerk, member, injury)} has {injury}")
        return
    effect = new_effect(naming.condition(condition, clerk.rules.content), USUAL_CASTING_ROLL)
    if member.permanent and says(effect.lasting, BlowFlag.MOUNT_FELL):
        _roll_for_mount(clerk, clerk.warband.member(member))
    elif member.permanent and says(effect.lasting, CampaignFlag.MISSES_GAME):
        clerk.warband = fates.with_away(clerk.warband, member, Away.DETAINED)
        clerk.note(f"{member} is {effect}, and will miss the next game")
    elif member.permanent:
        fates.update(clerk, lay(clerk.warband.member(member), effect, clerk.rules))
        clerk.note(f"{member} has {effect}")


def _roll_for_mount(clerk: Clerk, rider: Figure) -> None:
    """A wounded mount is kept, but is out of use until another game is over."""
    mount = next((item for item in rider.items if says(item, TableFlag.MOUNTED)), None)
    if mount is None:
        raise RuleViolation("Horses", f"{rider} had no horse")
    face, (fate, *_) = clerk.roll_on(SOLDIERS, rider)
    clerk.note(f"{rider}'s {mount} rolls {face} to survive: {fate}")
    if fate != RECOVERED:
        kept = (evolve(mount, ruined=True),) * (fate == WOUNDED)
        fates.update(clerk, members.carrying(rider, (*without(rider.items, mount), *kept), clerk.rules))


def _played(warband: Warband, names: tuple[str, ...]) -> list[Figure]:
    found = [warband.member(name) for name in names]
    for member in found:
        if member not in warband.fielded:
            raise RuleViolation(RULE, f"{member} sat out this game, so nothing happened to it there")
        if found.count(member) > 1:
            raise BadArgument(f"the report lists {member} twice")
    return found


def _use_up(clerk: Clerk, note: ItemNote) -> None:
    member, wanted = clerk.warband.member(note.figure), naming.item(note.item, clerk.rules.content)
    held = next((item for item in member.items if item.handle == wanted.handle), None)
    if held is None:
        if wanted in member.type.gear or wanted.family == PART:  # standard gear is replaced for nothing
            return
        raise RuleViolation("Items", f"{member} did not carry {wanted}")
    if not 0 <= note.points <= (held.charges or 0):
        raise RuleViolation("Items", f"{member}'s {held} did not have {note.points} points to spend")
    if seals.outlasts(clerk, held):
        return
    items, place = member.items, member.items.index(held)
    left = (evolve(held, charges=(held.charges or 0) - note.points),) if note.points else ()
    fates.update(clerk, members.carrying(member, items[:place] + left + items[place + 1 :], clerk.rules))
    clerk.note(f"{member} used {f'{note.points} points of' if note.points else 'up'} its {held}")


def _clear(clerk: Clerk, brought_low: set[str], fallen: set[str]) -> None:
    before = clerk.warband
    clerk.change(
        games=before.games + 1,
        soldiers=tuple(each for each in before.soldiers if each.permanent),
        absences=[each for each in before.absences if each.why not in (Away.WOUNDED, Away.DETAINED)],
        interval=Interval(
            secrets=before.interval.secrets,
            deep_secrets=before.interval.deep_secrets,
            wager=before.interval.wager,
            promised=before.interval.promised,
        ),
    )
    for id in [each.id for each in clerk.warband.members]:
        member = clerk.warband.member(id)
        lost = [each for each in member.effects if each.lasting.frail and id in brought_low]
        lost += [each for each in member.effects if id in fallen and says(each.lasting, CastingFlag.LOST_ON_FALLING)]
        kept = tuple(each for each in member.effects if each.lasting.stays and each not in lost)
        items = tuple(
            _renewed(item, clerk.rules) for item in member.items if (item.family, item.charges) != (COMPONENT, 0)
        )
        fates.update(clerk, evolve(member, effects=kept, items=items, poisoned=False, treasure=0))
        for effect in lost:
            clerk.note(f"{member} has lost its {effect}")


def _renewed(item: Item, rules: Ruleset) -> Item:
    recharged = item.recharges and item.charges is not None
    charges = naming.item(item.name, rules.content).charges if recharged else item.charges
    return evolve(item, charges=charges, loaded=True, ruined=False)


def _age_bodies(clerk: Clerk) -> None:
    bodies = tuple(evolve(body, games=body.games - 1) for body in clerk.warband.bodies if body.games)
    kept = {body.figure for body in bodies}
    for each in fates.revivable(clerk.warband):
        if each.id not in kept:
            clerk.note(f"{each} can no longer be revived")
    clerk.change(bodies=bodies, dead=tuple(each for each in clerk.warband.dead if each.id in kept))


def fate_of(clerk: Clerk, member: Figure, *, first: bool = True, rebirths: int = MOST_REROLLS) -> str:
    """Roll for one of the fallen, and apply all but the treatment of a wound."""
    fate = rolled(clerk, member, luck.remedy(clerk, member), mutants.first_roll(clerk.warband) * first)
    if fate != RECOVERED and luck.rolls_again(clerk, clerk.warband.member(member), fate, dead=fate == DEAD):
        fate = rolled(clerk, clerk.warband.member(member))
    while fate == DEAD and rebirths and mutants.is_reborn(clerk, clerk.warband.member(member)):
        fate, rebirths = rolled(clerk, clerk.warband.member(member)), rebirths - 1
    member = clerk.warband.member(member)
    if fate == DEAD and mutants.spends_life(clerk, member):
        return RECOVERED
    if fate == DEAD and luck.cheats_death(clerk, member):
        return REBORN
    if fate == DEAD:
        fates.die(clerk, luck.shelter(clerk, member))
    elif fate == ragged.OUT:
        ragged.sideline(clerk, member)
    elif fate == INJURED:
        return injure(clerk, member)
    elif fate == CLOSE_CALL:
        _strip(clerk, luck.shelter(clerk, member))
    return fate


def rolled(clerk: Clerk, member: Figure, remedy: Item | None = None, charm: int = 0) -> str:
    name = SOLDIERS if member in clerk.warband.soldiers and not is_captain(member) else SPELLCASTERS
    name = ragged.SURVIVAL if name == SOLDIERS and ragged.is_on(clerk) else name
    table, view = naming.roll_table(name, clerk.rules.content), at_home(clerk.warband, member, clerk.rules)
    face = mutants.survival_die(clerk, member, name)
    helped = face + (adds(remedy, CampaignQuantity.SURVIVAL_HELP) if remedy else 0)
    total = view.changed(CampaignQuantity.SURVIVAL_ROLL, helped + charm)
    bonus = view.changed(CampaignQuantity.SURVIVAL_BONUS, clerk.rules.options.wizard_survival_bonus)
    doomed = face <= view.changed(CampaignQuantity.DIES_ON, 0)
    is_wizard = member.id == clerk.warband.wizard.id

    def read(score: int) -> str:
        return DEAD if doomed else table.read(min(max(score, 1), D20.sides))[0]

    for favour, more in mutants.favours(member):
        now, then = read(total + bonus * is_wizard), read(total + bonus * is_wizard + more)
        total += more * (now != then and mutants.calls_in(clerk, member, favour, then, dying=now == DEAD))
    fate, better = read(total), read(total + bonus)
    raised = is_wizard and better != fate and _takes_bonus(clerk, member, face, better)
    fate, added = (better, total + bonus - face) if raised else (fate, total - face)
    fate = RECOVERED if fate == WOUNDED and view.flagged(MutationFlag.MENDS) else fate
    fate = RECOVERED if fate == INJURED and view.flagged(BodyFlag.REGROWS) else fate
    change = f" + {added}" if added > 0 else f" - {-added}" * bool(added)
    clerk.note(f"{member} rolls {face}{change} to survive: {fate}")
    if remedy and helped > D20.sides:
        luck.replace(clerk, remedy)
        clerk.note(f"The {remedy} is lost")
    return fate


def _takes_bonus(clerk: Clerk, wizard: Figure, face: int, better: str) -> bool:
    """It costs nothing, so it is the default. But a wound can be cheaper than the items that a Close Call takes."""
    at_stake = sum(item.price or item.sale_price or 0 for item in wizard.items if not is_free(item))
    advice = better != CLOSE_CALL or at_stake <= _wound_fee(clerk, wizard)
    question = f"add {clerk.rules.options.wizard_survival_bonus} to the survival roll, for {better}?"
    return bool(clerk.ask("survival_bonus", question, (True, False), wizard, advice=advice, die=face))


def injury_of(gives: tuple[str, ...], rules: Ruleset) -> Injury:
    """What a row of the Permanent Injury Table means."""
    return naming.injury(gives[0] if len(gives) == 1 else rules.options.injury_six, rules.content)


def _suffer(clerk: Clerk, member: Figure, injury: Injury) -> Figure:
    for item in [each for each in member.items if says(each, CampaignFlag.BROKEN_BY, {f"foe:{injury.key}"})]:
        member = members.carrying(member, without(member.items, item), clerk.rules)
        clerk.note(f"{member} loses its {item}")
    member = evolve(member, injuries=(*member.injuries, injury))
    fates.update(clerk, member)
    return member


def _sheds(clerk: Clerk, member: Figure, injury: Injury) -> bool:
    if mutation := mutants.meets_injury(member, injury, BodyFlag.SHEDS_INJURY):
        clerk.note(f"{member} would have {injury}, but for {mutation}")
    return mutation is not None


def injure(clerk: Clerk, member: Figure) -> str:
    """Gives the fate that it comes to."""
    if all(member.injuries.count(each) >= each.most for each in clerk.rules.content.injuries):
        clerk.note(f"{member} has no injury left to suffer")
        return INJURED
    for _ in range(MOST_REROLLS):
        face, gives = clerk.roll_on(INJURIES, member)
        injury = injury_of(gives, clerk.rules)
        if mutation := mutants.meets_injury(member, injury, BodyFlag.REROLLS_INJURY):
            clerk.note(f"{member} rolls {face}: {injury}, and rolls again for {mutation}")
            continue
        if _sheds(clerk, member, injury):
            return INJURED
        if prosthetics.takes_the_blow(clerk, member, injury):
            clerk.note(f"{member} rolls {face}: {injury}, which falls on its prosthetic, so it is {WOUNDED}")
            return WOUNDED
        if member.injuries.count(injury) < injury.most:
            member = _suffer(clerk, member, injury)
            clerk.note(
                f"{member} rolls {face}: {injury}" + ", and must retire unless cured" * fates.must_retire(member)
            )
            return INJURED
        clerk.note(f"{member} rolls {face}: {injury}, which can get no worse, so it rolls again")
    raise BadArgument(f"the dice gave {member} no new injury in {MOST_REROLLS} rolls")


def _strip(clerk: Clerk, member: Figure) -> None:
    items = member.items
    for item in member.items:
        if not (is_free(item) or members.is_bound(item)):
            items = without(items, item)
            clerk.note(f"{member} loses its {item}")
    # Where mundane arms are free, nobody is left with empty hands.
    stripped = members.carrying(member, items, clerk.rules)
    if stripped.weapon == member.type.bare_hands != member.weapon:
        plain = naming.item(member.weapon.type, clerk.rules.content)
        stripped = members.carrying(member, (*items, plain), clerk.rules) if is_free(plain) else stripped
    fates.update(clerk, stripped)


def _healers(warband: Warband) -> int:
    return sum(each.type.heals for each in warband.soldiers if each.permanent)


def _healed_at_base(warband: Warband, member: Figure) -> bool:
    return any(each.heals and (member.id == warband.wizard.id or not each.wizard_only) for each in warband.amenities)


def _wound_fee(clerk: Clerk, member: Figure) -> int:
    if _healed_at_base(clerk.warband, member):
        return 0
    options = clerk.rules.options
    return max(options.wound_fee - options.wound_discount * bool(_healers(clerk.warband)), 0)


def _tend(clerk: Clerk, member: Figure) -> None:
    warband, fee = clerk.warband, _wound_fee(clerk, member)
    casts = member.id in [each.id for each in warband.spellcasters]
    # A game without the wizard earns little, so that alone is worth a debt.
    advice = clerk.can_pay(fee) or member.id == warband.wizard.id
    if _healed_at_base(warband, member) and (casts or clerk.rules.options.sarcophagus_heals_soldiers):
        clerk.note(f"{member} is healed at the base")
    elif casts and clerk.ask(
        "treat_wound", f"pay {fee}gc to play the next game?", (False, True), member, advice=advice
    ):
        clerk.pay(fee, f"{member} is treated", on_credit=True)
    else:
        clerk.warband = fates.with_away(warband, member, Away.WOUNDED)
        clerk.note(f"{member} will miss the next game")


def treat(clerk: Clerk) -> None:
    """Before a game, each injury that needs treatment is paid for or takes its toll."""
    for member in (each for each in clerk.warband.fielded if each.injuries):
        discount = TREATMENT_DISCOUNT * (_healers(clerk.warband) + _healed_at_base(clerk.warband, member))
        for injury in dict.fromkeys(each for each in member.injuries if each.treatment):
            if (mark := f"{member.id} {injury.id}") in clerk.warband.interval.attempted:
                continue
            clerk.under(injury.name)
            clerk.remember(attempted=(*clerk.warband.interval.attempted, mark))
            fee = max(injury.treatment[: member.injuries.count(injury)][-1] - discount, 0)
            question = f"pay {fee}gc to treat its {injury}?"
            if not fee or (
                clerk.can_pay(fee) and clerk.ask("treat_injury", question, (False, True), member, advice=True)
            ):
                clerk.pay(fee, f"{member} is treated")
            else:
                untreated = new_effect(naming.lasting("Untreated", clerk.rules.content)[0], USUAL_CASTING_ROLL)
                fates.update(clerk, lay(clerk.warband.member(member), untreated, clerk.rules))
                clerk.note(f"{member} goes untreated, and starts on {clerk.warband.member(member).health} Health")

"""What a mutant makes after a game that it has played without falling."""

from collections.abc import Iterator
from contextlib import suppress

from frostgrave_rules.campaign import fates, finds, workshop
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.mutants import RULE
from frostgrave_rules.campaign.potions import NO
from frostgrave_rules.campaign.rites import RITES
from frostgrave_rules.campaign.rites.wishes import Boon, Wish, label
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.warbands.household import says

_POTION, _HIGHEST = "potion", 18


def after_game(clerk: Clerk, report: WarbandReport, played: Warband) -> None:
    here = {each.id for each in fates.living(clerk.warband)} - {played.member(name).id for name in report.fallen}
    for id, mutation in [(it.id, each) for it in played.fielded if it.id in here for each in it.mutations]:
        clerk.under(RULE)
        if says(mutation, MutationFlag.EXTRUDES):
            finds.collect(clerk, _POTION)
        if says(mutation, MutationFlag.EXTRUDES_ALIKE):
            finds.collect(clerk, _own_potion(clerk, clerk.warband.member(id), mutation))
        for clause in [each for each in mutation.clauses if each.to == MutationFlag.CASTS_AFTERWARDS]:
            spell = naming.spell(clause.when[0].removeprefix("spell:"), clerk.rules.content)
            _cast(clerk, Wish(clerk.warband, clerk.rules, clerk.warband.member(id), spell, report))


def _own_potion(clerk: Clerk, member: Figure, mutation: Mutation) -> str:
    table = finds.source_of(_POTION, clerk.rules)
    assert isinstance(table, RollTable)
    face = next((each.casting_roll for each in member.effects if each.name == mutation.name), 0)
    if not face:
        while (face := clerk.roll_on(table.name, member)[0]) > _HIGHEST:
            clerk.note(f"{member} rolls {face} for {mutation}, and rolls again")
        kept = new_effect(naming.condition(mutation.name, clerk.rules.content), face)
        fates.update(clerk, lay(member, kept, clerk.rules))
    return table.read(face)[0]


def _cast(clerk: Clerk, plain: Wish) -> None:
    if not (boons := dict(_boons(plain))):
        return
    answers, spell = (NO, *boons), plain.spell
    answer = clerk.ask("out_of_game", f"cast {spell}?", answers, plain.caster, advice=answers[1], source=spell.name)
    if answer != NO:
        workshop.grant(clerk, plain, boons[str(answer)], Twist())


def _boons(plain: Wish) -> Iterator[tuple[str, Boon]]:
    rite = RITES[plain.spell.between_games]
    for wish in rite.wishes(plain):
        with suppress(RuleViolation):
            yield label(wish), rite.grant(wish)

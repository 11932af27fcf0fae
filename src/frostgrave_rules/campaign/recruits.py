"""Random Recruits, who fill a ragged warband's ranks before each game."""

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.campaign import fates, finds, injuries, ragged, treatment
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.warbands import Captaincy, Ragged
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.model.words.hardships import HardshipFlag
from frostgrave_rules.warbands import captains, members
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.checking import ragged_places
from frostgrave_rules.warbands.extras import with_extras
from frostgrave_rules.warbands.household import says

RULE, FIRST_TABLE, STATUS = "Random Recruits", "Random Recruit I", "Recruit Status"
WEAPON = "weapon"


def before_game(clerk: Clerk) -> None:
    clerk.under(ragged.RULE)
    ragged.discard(clerk)
    clerk.under(RULE)
    for _ in range(ragged_places(clerk.warband, clerk.rules)):
        recruit = _enlist(clerk, _rolled(clerk))
        if clerk.ask("recruit_status", "roll for its status?", (False, True), recruit):
            _roll_status(clerk, recruit)
    treatment.treat(clerk)


def _rolled(clerk: Clerk) -> FigureType:
    first, (table,) = clerk.roll_on(FIRST_TABLE)
    for _ in range(injuries.MOST_REROLLS):
        face, (name,) = clerk.roll_on(table)
        kind = _available(clerk, name)
        clerk.note(f"{first} and {face} give {name}" + ", who cannot be had, so it is rolled again" * (kind is None))
        if kind:
            return kind
    raise BadArgument(f"the dice gave no recruit in {injuries.MOST_REROLLS} rolls")


def _available(clerk: Clerk, name: str) -> FigureType | None:
    """A soldier before a creature of the same name. A warband has one captaincy, even while its holder is out."""
    named = [each for each in clerk.rules.content.figures if key(each.name) == key(name)]
    kind = min(named, key=lambda each: each.kind is not FigureKind.SOLDIER, default=None)
    everyone = clerk.warband.soldiers + (clerk.warband.ragged or Ragged()).sidelined
    return None if kind and says(kind, CampaignFlag.CAPTAIN) and any(map(captains.is_captain, everyone)) else kind


def _enlist(clerk: Clerk, kind: FigureType) -> Figure:
    recruit, phase = members.new_soldier(clerk.warband, kind, None, True, clerk.rules), clerk.warband.ragged or Ragged()
    if captains.is_captain(recruit):
        recruit = _commissioned(clerk, recruit)
    clerk.warband = members.with_soldier(clerk.warband, recruit)
    clerk.change(ragged=evolve(phase, recruits=(*phase.recruits, recruit.id)))
    return recruit


def _commissioned(clerk: Clerk, captain: Figure) -> Figure:
    clerk.change(captaincy=Captaincy())
    extras = [str(clerk.ask("captain_bonus", "which stat has its bonus?", tuple(captains.BONUSES), captain))]
    for _ in range(captains.FIRST_TRICKS):
        tricks = [it.name for it in clerk.rules.content.items if it.family == captains.TRICK and it.name not in extras]
        extras.append(str(clerk.ask("captain_trick", "which trick does it know?", tuple(tricks), captain)))
    armed = members.carrying(captain, filter(None, [captain.type.usual_weapon]), clerk.rules)
    return with_extras(armed, extras, clerk.rules)


def _roll_status(clerk: Clerk, recruit: Figure) -> None:
    face, (status,) = clerk.roll_on(STATUS, recruit)
    clerk.note(f"{recruit} rolls {face} for its status: {status}")
    if status in finds.TABLES:
        _equip(clerk, recruit, _magic_form(clerk, recruit) if status == WEAPON else _found(clerk, recruit, status))
        return
    condition = naming.condition(status, clerk.rules.content)
    fates.update(clerk, members.with_effect(recruit, condition, clerk.rules))
    if says(condition, HardshipFlag.CAME_INJURED):
        injuries.injure(clerk, clerk.warband.member(recruit))


def _magic_form(clerk: Clerk, recruit: Figure) -> Item | None:
    return naming.item(recruit.weapon.embeds_as, clerk.rules.content) if recruit.weapon.embeds_as else None


def _found(clerk: Clerk, recruit: Figure, prize: str) -> Item | None:
    return finds.identify(clerk, prize)[0] if recruit.type.slots else None


def _equip(clerk: Clerk, recruit: Figure, item: Item | None) -> None:
    armed = item and members.carrying(recruit, (*recruit.items, item), clerk.rules)
    if armed and not any(item_problems(armed, clerk.rules)):
        fates.update(clerk, armed)
        clerk.note(f"{recruit} carries {item}")
    else:
        clerk.note(f"{recruit} cannot carry {item or 'one'}")

"""The contest of one shot with a weapon, from the two sheets, the load and what lies between."""

from functools import lru_cache

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Ending, Fact, Quantity, Verb
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.sheets import Active, Sheet, View
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag, ShotQuantity
from frostgrave_rules.resolve.aiming import (
    Cover,
    Sight,
    ranged,
    unmanned,
)
from frostgrave_rules.resolve.changes import Spent, ending
from frostgrave_rules.resolve.contests import Contest, attack_facts
from frostgrave_rules.resolve.loads import Load, view_of


@lru_cache(maxsize=4096)
def contest_of(
    first: Who, second: Who, shooter: Sheet, target: Sheet, load: Load, sight: Sight
) -> tuple[Contest, Spent]:
    """The contest of a shot, and the effects that it uses up, hit or miss."""
    figure, bow, view = shooter.figure, load.weapon, view_of(shooter, load)
    view = view.knowing(*target.as_foe, *_circumstances(view, bow, sight))
    magic_arrow = load.prepared and is_magic(figure, ARROW)
    view = view.knowing(*attack_facts(view, magic_weapon=magic_arrow or _is_thrown_magic(figure, bow)))
    arrow = [(effect.handle, 1) for effect in figure.effects if load.prepared and effect.on == ARROW]
    used_up = tuple(dict.fromkeys([*ending(view, Ending.USE), *arrow]))
    if (magic_arrow or load.piece) and is_magic(figure, bow.id):
        view = _one_magic_bonus(view, bow.id, load.piece.id if load.piece else ARROW)
    if view.flagged(ShotFlag.IGNORES_COVER):
        sight = sight._replace(cover=Cover.NONE, intervening=0)
    fixed = [each.modifier for each in view.find(ShotQuantity.SHOT_BONUS)]
    if fixed and view.find(ShotQuantity.SPOT_ROLL):  # it is the blast that attacks, and not the shooter
        blast, facts = Who(name=fixed[0].source), (Fact.SHOT, Fact.MAGIC, BlowFact.AREA)
        return unmanned(blast, fixed[0].amount, facts, second, target, sight._replace(hasty=False)), used_up
    skill = fixed + view.stat(Stat.SHOOT)[1:] * (Fact.MISSILE in view.facts) if fixed else view.stat(Stat.SHOOT)
    return ranged(first, view, skill, second, target, sight), used_up


def _circumstances(view: View, bow: Item, sight: Sight) -> list[str]:
    close = sight.distance is not None and bow.range is not None and sight.distance <= bow.range / 2
    holds = {ShotFact.CLOSE_RANGE: close, ShotFact.HASTY: sight.hasty, BlowFact.AREA: view.find(ShotQuantity.SPREAD)}
    return [fact for fact, so in holds.items() if so]


def _is_thrown_magic(figure: Figure, weapon: Item) -> bool:
    """A magic bow's arrows are mundane, but a magic javelin is itself what strikes."""
    where = figure.situation
    stilled = where.null_field or where.mundane_items or where.mundane_missiles
    return weapon.kind is ItemKind.MELEE and not stilled and is_magic(figure, weapon.id)


def _one_magic_bonus(view: View, bow: str, arrow: str) -> View:
    """A magic bow and a magic arrow do not add up, so the shooter takes the better bonus."""

    def from_magic(active: Active, on: str) -> bool:
        owner = active.owner
        if isinstance(owner, Effect):
            return active.on == on and owner.lasting.enchants
        return owner is not None and owner.id == on and active.source != owner.type and active.amount > 0

    def bonuses(on: str, to: Quantity) -> list[Active]:
        return [active for active in view.find(to, Verb.ADD) if from_magic(active, on)]

    def worth(on: str) -> list[int]:
        shoot, damage = (sum(each.amount for each in bonuses(on, to)) for to in (Quantity.SHOOT, Quantity.DAMAGE))
        return [shoot + damage, shoot]  # Shoot adds to damage too, so it wins a tie

    lesser = min((bow, arrow), key=worth)
    return view._replace(without=(*view.without, *bonuses(lesser, Quantity.SHOOT), *bonuses(lesser, Quantity.DAMAGE)))

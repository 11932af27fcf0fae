"""What figures are worth, and what an attack is likely to gain. The unit is about one cheap soldier."""

from functools import lru_cache
from typing import TypeAlias

from frostgrave_rules.chance.dice import Who, totals
from frostgrave_rules.game import combat, looking
from frostgrave_rules.game.kits import Kit, kit_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.magic import Deed, Spell
from frostgrave_rules.model.sheets import Modifier, Sheet
from frostgrave_rules.odds import tables
from frostgrave_rules.resolve.aiming import Sight, ranged
from frostgrave_rules.resolve.contests import Contest
from frostgrave_rules.resolve.fights import melee
from frostgrave_rules.resolve.rolls import roller
from frostgrave_rules.resolve.shots import Shot

Damage: TypeAlias = tuple[tuple[int, float], ...]
"""Each amount above 0, with its chance."""

TREASURE = 3.0
_CARRYING = 1.5
"""Less than a token, which a carrier's fall leaves on the table."""
_CASTERS = {FigureKind.WIZARD: 4.0, FigureKind.APPRENTICE: 2.5}
_CROWNS_TO_A_POINT = 100
_FOR_THE_KILL = 0.35
_ONE, _OTHER = Who(name="attacker"), Who(name="defender")


def plain(ref: Referee, piece: Piece) -> Kit:
    """A figure's kit without what the table does to it, which is much quicker to find."""
    return kit_of(piece.figure, ref.rules)


def is_caster(piece: Piece) -> bool:
    return piece.figure.type.kind in _CASTERS


def is_archer(piece: Piece) -> bool:
    return bool(piece.figure.missiles)


def is_objective(piece: Piece) -> bool:
    return "objective" in piece.tags


@lru_cache(maxsize=256)
def worth(piece: Piece) -> float:
    kind = piece.figure.type
    if is_objective(piece):
        return TREASURE
    if kind.kind is FigureKind.OBJECT:
        return 0.0
    alone = _CASTERS.get(kind.kind) or (1 + (kind.cost or 0) / _CROWNS_TO_A_POINT if piece.side is not None else 0.7)
    return alone + _CARRYING * piece.figure.treasure


def loss(piece: Piece, damage: Damage) -> float:
    """What a figure's side can expect to lose by some damage."""
    return worth(piece) * share_lost(damage, piece.figure.health)


@lru_cache(maxsize=4096)
def share_lost(damage: Damage, health: int) -> float:
    left = max(health, 1)
    return sum([chance * (1 if amount >= left else (1 - _FOR_THE_KILL) * amount / left) for amount, chance in damage])


@lru_cache(maxsize=1024)
def _damage(contest: Contest) -> tuple[Damage, Damage]:
    """To the attacker, and to the defender."""
    weights = tables.table(contest, tables.enumerator_for(None))
    both: tuple[dict[int, float], dict[int, float]] = {}, {}
    for outcome, ways in zip(weights.outcomes, weights.ways, strict=True):
        for chances, change in zip(both, outcome[1:], strict=True):
            if change.damage > 0:
                chances[change.damage] = chances.get(change.damage, 0) + ways / weights.total
    return tuple(sorted(both[0].items())), tuple(sorted(both[1].items()))


@lru_cache(maxsize=4096)
def _exchange(ours: Sheet, theirs: Sheet, support: tuple[int, int]) -> tuple[Damage, Damage]:
    return _damage(melee(_ONE, ours, _OTHER, theirs, support, False))


def fight(ref: Referee, piece: Piece, foe: Piece) -> float:
    """The gain from one exchange, with the support that each has now. The two need not be in combat yet."""
    support = combat.supporters(ref, piece, foe), combat.supporters(ref, foe, piece)
    sheets = ref.kit(piece).view.sheet, ref.kit(foe).view.sheet
    taken, dealt = _exchange(*sheets, support)
    return loss(foe, dealt) - loss(piece, taken)


def shot(ref: Referee, piece: Piece, target: Piece, *, hasty: bool) -> Damage:
    """The damage of a legal shot."""
    sight = looking.line_of_fire(ref, piece, target, hasty=hasty)._replace(distance=None)
    checked = Shot.checked(ref.felt(piece), ref.felt(target), sight, None, "prepared", (), ref.rules)
    return _damage(checked.contest(0))[1]


@lru_cache(maxsize=8192)
def bolt(ours: Sheet, deed: Deed, theirs: Sheet) -> Damage:
    """The damage of a magical attack, in the open."""
    view = ours.view(Fact.ATTACK, Fact.ATTACKING, *deed.facts, using=())
    return _damage(ranged(_ONE, view, [Modifier(deed.do, deed.amount)], _OTHER, theirs, Sight()))[1]


@lru_cache(maxsize=4096)
def casting(sheet: Sheet, spell: Spell, number: int, empower: int) -> tuple[float, float]:
    """The chance of casting a spell with up to so many points of Health, and the Health that it is likely to cost."""
    rolls = roller(sheet.view(Fact.CASTING, f"spell:{spell.key}", also=spell), _ONE, spell.name)
    works = cost = every = 0
    for natural, ways in totals(rolls.die):
        short, every = number - rolls.showing(natural).total, every + ways
        if short <= empower:
            works, cost = works + ways, cost + ways * max(short, 0)
        else:
            cost += ways * max([0, *[hurt for least, hurt in sheet.rules.options.spell_failure if short >= least]])
    return works / every, cost / every

"""The gain from magic that works. A loss is a gain below 0."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import dist, inf

from frostgrave_rules.game import looking
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact, Flag, Quantity, holds
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Aim, Deed, Step
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.play.greedy import leaps, pace, race, stakes, targets, worth

_UNRESISTED, _BRIEF = 0.7, 0.45
_NEAR, _NEARLY_OFF = 10.0, 5.0
_FETCHED = 0.03
"""For each inch of walking that is saved by moving a token."""
_PER_POINT: Mapping[str, float] = {
    Quantity.FIGHT: 0.09,
    Quantity.ARMOUR: 0.07,
    Quantity.MOVE: 0.05,
    Quantity.ROLL: 0.08,
    Quantity.FOE_ROLL: -0.03,
    Quantity.DAMAGE: 0.04,
    Quantity.ELEMENTAL_DAMAGE: 0.1,
    Quantity.HEALTH: 0.03,
    Quantity.INITIATIVE: 0.02,
    Quantity.SHOOT: 0.02,
    Quantity.WILL: 0.01,
}
_PER_FLAG: Mapping[str, float] = {
    Flag.UNSEEN: 0.12,
    Flag.ENTRANCING: 0.1,
    Flag.POISON_ATTACK: 0.15,
    Flag.ROOTED: -0.2,
    Flag.CANNOT_ATTACK: -0.1,
    Flag.CANNOT_SHOOT: -0.05,
}
_SHELTER: Mapping[str, float] = {Flag.UNSEEN: 0.9, Flag.ENTRANCING: 0.4}
_USUAL_MOVE = 6
_FOR_SOLDIERS = (Quantity.FIGHT, Quantity.MOVE, Quantity.ELEMENTAL_DAMAGE)
_WARD, _HELD_DOWN = 0.08, -0.2


@lru_cache(maxsize=512)
def _good(lasting: Lasting) -> float:
    """The share of its worth that an effect adds to its bearer."""
    share = 0.0
    for clause in lasting.clauses:
        if clause.verb == "add":
            share += clause.amount * _PER_POINT.get(clause.to, 0.0) * (0.5 if clause.when else 1)
        elif clause.verb == "flag":
            share += _PER_FLAG.get(clause.to, 0.0)
        elif clause.verb == "at_most" and clause.to in (Quantity.ACTIONS, Quantity.MOVE, Quantity.FIGHT):
            share += _HELD_DOWN
        elif clause.verb in ("absorb", "ignore") and clause.to == Quantity.DAMAGE_TAKEN:
            share += _WARD
    return share * (_BRIEF if lasting.ends in ("activation", "turn") or lasting.shake_off else 1)


def _has(piece: Piece, lasting: Lasting) -> bool:
    return any(each.lasting.id == lasting.id for each in piece.figure.effects)


def _danger(use: Use, piece: Piece) -> float:
    """Inches to a figure's nearest enemy."""
    key = f"danger {piece.id}"
    if key not in use.ref.memo:
        use.ref.memo[key] = min([dist(each.at, piece.at) for each in use.ref.enemies(piece)], default=inf)
    return float(use.ref.memo[key])


def _lasting(use: Use, piece: Piece, lasting: Lasting) -> float:
    if _has(piece, lasting):
        return 0.0
    if lasting.controls:
        return -2 * worth.worth(piece)
    # A caster keeps out of fights, and leaves the running to others.
    idle = worth.is_caster(piece) and any(each.to in _FOR_SOLDIERS and each.amount > 0 for each in lasting.clauses)
    stake = 0.3 if idle else worth.worth(piece)
    if piece.figure.treasure and pace.to_edge(use.ref, piece.at) < _NEARLY_OFF:
        stake *= 0.1 if piece.side == use.piece.side else 1
    usual = _good(lasting) * stake * (0.4 if _danger(use, piece) < _NEAR else 0.25)
    return usual + (_in_the_race(use, piece, lasting) if piece.side == use.piece.side else 0.0)


def _in_the_race(use: Use, piece: Piece, lasting: Lasting) -> float:
    """Speed is worth far more to a runner or a carrier than to others, and so is being left alone."""
    good = 0.0
    for clause in lasting.clauses:
        if clause.verb == "add" and clause.to == Quantity.MOVE and clause.amount > 0:
            good += stakes.of_speed(use.ref, piece, 1 + clause.amount / _USUAL_MOVE)
        elif clause.verb == "flag" and clause.to in _SHELTER and piece.figure.treasure and not use.ref.foes(piece):
            good += _SHELTER[clause.to] * stakes.of_safety(use.ref, piece)
    return good


def _healing(use: Use, piece: Piece, deed: Deed) -> float:
    full = starting_health(piece.figure, use.ref.rules)
    points = min(full - piece.figure.health, deed.amount or full)
    cure = 0.2 * (piece.figure.poisoned and not deed.to_user)
    return worth.worth(piece) * (0.15 * points / max(piece.figure.health, 4) * (points > 2) + cure)


def _attack(use: Use, piece: Piece, deed: Deed) -> float:
    sheets = worth.plain(use.ref, use.piece).view.sheet, worth.plain(use.ref, piece).view.sheet
    damage, side = worth.bolt(sheets[0], deed, sheets[1]), use.piece.side
    ours = use.ref.allied(use.piece, piece)
    return -(worth.loss(piece, damage) if ours else targets.harm(use.ref, side, piece, damage))


def _dispel(use: Use, piece: Piece, deed: Deed) -> float:
    last = [each.lasting for each in piece.figure.effects if each.lasting.magic][-1:]
    return -sum(2.0 if each.controls else _good(each) for each in last) * worth.worth(piece)


def _moved(use: Use, piece: Piece, deed: Deed) -> float:
    """Being thrown about matters to a figure that is after treasure."""
    return (
        0.0
        if piece.figure.treasure or piece.side == use.piece.side
        else -0.1 - targets.urgency(use.ref, use.piece.side, piece)
    )


def _left_to_table(use: Use, piece: Piece, deed: Deed) -> float:
    if deed.what == "activate" and piece.side == use.piece.side:
        return 0.0 if piece.activated and piece is not use.piece else 0.15 + 0.1 * piece.figure.treasure
    return _moved(use, piece, deed) if deed.what == "move" and use.magic.aim is Aim.FOE else 0.0


_DEEDS: Mapping[str, Callable[[Use, Piece, Deed], float]] = {
    "attack": _attack,
    "damage": lambda use, piece, deed: -worth.loss(piece, ((deed.amount, 1.0),)),
    "slay": lambda use, piece, deed: -worth.worth(piece),
    "banish": lambda use, piece, deed: -worth.worth(piece) / 2,
    "decay": lambda use, piece, deed: -0.25 * worth.worth(piece) * bool(piece.figure.of_kind(ItemKind.MISSILE)),
    "drop_treasure": lambda use, piece, deed: -worth.TREASURE / 2 * piece.figure.treasure,
    "heal": _healing,
    "restore": _healing,
    "dispel": _dispel,
    "shove": lambda use, piece, deed: _moved(use, piece, deed) / 2,
    "table": _left_to_table,
}
"""What each does for the figure that it is done to."""


def on(use: Use, piece: Piece) -> float:
    """The gain from magic's taking hold of one figure."""
    magic, ours = use.magic, use.ref.allied(use.piece, piece)
    if not aiming.fits(use.ref, magic, piece) or targets.is_spared(use.ref, use.piece, piece):
        return 0.0
    good, own = _lasting(use, piece, magic.lasting) if magic.lasting else 0.0, 0.0
    for deed in magic.deeds:
        if deed.at in (Step.FIRST, Step.EACH) and (rate := _DEEDS.get(deed.do)) and _applies(use, piece, deed):
            if deed.to_user:
                own += rate(use, use.piece, deed)
            else:
                good += rate(use, piece, deed)
    if ours and magic.aim is Aim.FOE:
        return min(good, 0.0)
    return ((good if ours else -good) + own) * (_UNRESISTED if magic.resist else 1)


def _applies(use: Use, piece: Piece, deed: Deed) -> bool:
    if not (deed.when or deed.unless):
        return True
    facts = worth.plain(use.ref, piece).view.facts
    return holds(deed, facts)


def of_target(use: Use, piece: Piece) -> float:
    """The gain from aiming at a figure. A shot into a combat may hit anyone in it."""
    if any(Fact.SHOT in deed.facts for deed in use.magic.deeds) and use.ref.foes(piece):
        combat = looking.combat_of(use.ref, piece)
        return sum(on(use, each) for each in combat) / len(combat)
    return on(use, piece)


def _summoning(use: Use) -> float:
    if any(each.summoner == use.piece.id and each.source == use.kind for each in use.ref.on_table):
        return 0.0
    if use.magic.table.joins:
        return 0.8
    # A wild creature goes for whoever is nearest.
    nearest = min(use.ref.on_table, key=lambda each: dist(each.at, use.action.at or use.piece.at))
    return 0.5 if nearest.side not in (None, use.piece.side) else 0.0


def _carrying(use: Use) -> float:
    at, piece = use.action.at, use.subject
    return leaps.gain(use, piece, at) if at and piece.side == use.piece.side else 0.0


def _fetching(use: Use) -> float:
    ref, side, token, at = use.ref, use.piece.side, use.ref.token(use.action.target), use.action.at
    if token is None or at is None:
        return 0.0
    before, after = race.soonest(ref, side, token.at), race.soonest(ref, side, at)
    saved = pace.to_edge(ref, token.at) - pace.to_edge(ref, at)
    return stakes.gain(ref, side, token.id, at, after) + _FETCHED * (saved + _USUAL_MOVE * (before - after))


def _screen(use: Use) -> float:
    """Terrain that blocks sight is worth one casting, when an enemy archer is close enough to matter."""
    if any(each.caster == use.piece.id and each.kind == use.kind for each in use.ref.markers):
        return 0.0
    archers = [each for each in use.ref.enemies(use.piece) if each.figure.of_kind(ItemKind.MISSILE)]
    return 0.2 * any(looking.sees(use.ref, each, use.piece) for each in archers)


def _trap(use: Use) -> float:
    laid = any(each.caster == use.piece.id and each.kind == use.kind for each in use.ref.markers)
    return 0.3 * bool(use.magic.table.attack and not laid and _danger(use, use.piece) < _NEAR)


def _table_wide(use: Use) -> float:
    """An effect that its user bears for the whole table: a word for one spell, or a change in the weather."""
    ref, piece, lasting = use.ref, use.piece, use.magic.lasting
    if lasting is None or _has(piece, lasting):
        return 0.0
    if lasting.names_spell:
        return 2 * abs(_good(lasting))
    archers = [each for each in ref.on_table if each.figure.of_kind(ItemKind.MISSILE)]
    return 5 * _good(lasting) * sum(1 if each.side == piece.side else -1 for each in archers)


_PLAYS: Mapping[str, Callable[[Use], float]] = {
    "": _table_wide,
    "summon": _summoning,
    "teleport": _carrying,
    "fetch": _fetching,
    "snatch": lambda use: on(use, use.subject),
    "lead": lambda use: on(use, use.subject),
    "wall": _screen,
    "fog": _screen,
    "mark": _trap,
}


def has_a_use(use: Use) -> bool:
    """Whether magic that takes a point, or nothing, is worth aiming at all."""
    rate = _PLAYS.get(use.magic.table.play)
    return rate is not None and (rate not in (_screen, _trap) or rate(use) > 0)


def of_aim(use: Use) -> float:
    return _PLAYS[use.magic.table.play](use)

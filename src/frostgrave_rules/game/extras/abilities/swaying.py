"""Abilities that draw other figures in, drive them off or win them over."""

from collections.abc import Iterator
from functools import partial
from math import dist

from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import activations, combat, creatures, engaging, harm, knacks, looking, placing, pushing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import wires_round
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.table import TableFlag, TableQuantity
from frostgrave_rules.resolve.events import Event
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table.terrain import Point

_ENRAGING = (20,)
_ENRAGED, _OVERAWED = "enraged by ", "overawed by "
_SLACK = 1e-4


def _drive(use: Use, piece: Piece, inches: float) -> None:
    if not use.ref.kit(piece).is_object:
        pushing.sweep(use.ref, piece, placing.away_from(piece, use.piece), inches, use.piece)


def _scare(use: Use, done: Done) -> None:
    """Those who failed flee, if the magic says so. A wild one that rolled a natural 20 turns on the user."""
    ref = use.ref
    for each in done.consequences:
        if each.inches and ref.playing(each.who.id):
            _drive(use, ref[each.who.id], each.inches)
    rolls = [each for each in ref.chance.log if isinstance(each, Event) and each.kind == "roll" and each.against]
    roused = [ref[each.who.id] for each in rolls if each.dice == _ENRAGING and ref.playing(each.who.id)]
    for piece in [each for each in roused if each.side is None][: use.magic.table.most]:
        ref.tell(piece, f"turns on {use.piece}")
        ref.tag(piece.id, _ENRAGED + use.piece.id)
        if inured := use.magic.table.under:
            effect = new_effect(condition(inured, ref.rules), USUAL_CASTING_ROLL)
            harm.update(ref, lay(ref[piece.id].figure, effect, ref.rules))


def _check_repel(use: Use) -> None:
    if all(foe.id != use.action.target for foe in use.ref.foes(use.piece)):
        raise use.refusal(f"{use.piece} is not in combat with {use.subject}")


def _repel(use: Use, done: Done) -> None:
    if (move := left_to_table(done, "move")) and not knacks.stands_firm(use.ref, use.subject):
        _drive(use, use.subject, move.inches or 0.0)
        engaging.part(use.ref, use.piece, use.subject)


def _overawe(use: Use, done: Done) -> None:
    ref, name = use.ref, f"Will Roll for {use.source}"
    ours, theirs = [harm.test(ref, each, Stat.WILL, 0, name=name).total for each in (use.piece, use.subject)]
    if ours > theirs:
        ref.tell(use.subject, f"dares come no closer to {use.piece}")
        ref.tag(use.subject.id, _OVERAWED + use.piece.id)


PLAYS = {"scare": Play(_scare), "repel": Play(_repel, _check_repel), "overawe": Play(_overawe)}


def _named(ref: Referee, piece: Piece, prefix: str) -> list[Piece]:
    ids = [tag.removeprefix(prefix) for tag in piece.tags if tag.startswith(prefix)]
    return [ref[id] for id in ids if ref.playing(id)]


class Sway(Hooks):
    def barriers(self, ref: Referee, piece: Piece) -> Iterator[tuple[Point, float]]:
        for dreaded in _named(ref, piece, _OVERAWED):
            yield dreaded.at, dist(dreaded.at, piece.at) - _SLACK
        for other in ref.others(piece):
            if ward := knacks.ready(ref, other, TableQuantity.WARDS, piece):
                yield other.at, min(ward.amount + other.radius + piece.radius, dist(other.at, piece.at) - _SLACK)

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for enemy in ref.enemies(piece):
            if pounce := knacks.ready(ref, enemy, TableQuantity.POUNCE):
                reach = pounce.amount + enemy.radius + piece.radius
                yield from wires_round(piece, enemy.at, reach, partial(_pounce, ref, enemy.id, piece.id, set()))

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if foes := ref.foes(piece):
            return len(foes) > 1 and _passes_over(ref, piece, foes)
        for quarry in _named(ref, piece, _ENRAGED)[-1:]:
            creatures.hunt(ref, piece, quarry)
            return True
        return False

    def joined_combat(self, ref: Referee, piece: Piece, foe: Piece) -> None:
        if _ENRAGED + foe.id in piece.tags:
            ref.untag(piece.id, _ENRAGED + foe.id)

    def fought(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        if winner not in (Winner.ATTACKER, Winner.DEFENDER):
            return
        victor, beaten = (attacker, defender) if winner is Winner.ATTACKER else (defender, attacker)
        leash, view = knacks.ready(ref, victor, TableQuantity.TAMES_UNDER, beaten), ref.kit(beaten).view
        tame = leash and max(view.value(Stat.FIGHT), view.value(Stat.WILL)) < leash.amount
        if tame and knacks.offer(ref, victor, leash, f"on {beaten}"):
            harm.change_sides(ref, ref.change(beaten.id, owner=victor.side), victor.side)


def _pounce(ref: Referee, enemy_id: str, id: str, asked: set[str]) -> bool:
    enemy, piece = ref[enemy_id], ref[id]
    if asked or not (ref.playing(enemy_id) and engaging.could_force(ref, enemy, piece)):
        return False
    at = placing.contact_with(ref, enemy, piece)
    if at is None or not (looking.sees(ref, enemy, piece) and placing.can_stand(ref, piece, piece.at)):
        return False
    asked.add(id)
    knack = knacks.ready(ref, enemy, TableQuantity.POUNCE)
    wanted = enemy.side is None or knacks.offer(ref, enemy, knack, f"to force combat on {piece}")
    if not (wanted and engaging.braves(ref, ref[enemy_id], piece)):
        return False
    engaging.join(ref, placing.place(ref, ref[enemy_id], at), ref[id])
    placing.came_to_rest(ref, enemy_id, "push")
    return True


def _passes_over(ref: Referee, creature: Piece, foes: list[Piece]) -> bool:
    """It fights its second weakest foe, if the weakest is masked. That one pays the mask's price."""
    weakest, other, *_ = sorted(foes, key=lambda foe: foe.figure.health)
    mask = knacks.ready(ref, weakest, TableFlag.PASSED_OVER)
    unable = Flag.CANNOT_ATTACK in ref.kit(creature).flags
    if not mask or unable or activations.refusal(ref, creature, Cost.ACTION, in_combat=True):
        return False
    ref.tell(creature, f"passes over {weakest}, because of {mask.source}")
    if isinstance(mask.owner, Item) and mask.owner.use and (price := mask.owner.use.lasting):
        harm.update(ref, lay(weakest.figure, new_effect(price, USUAL_CASTING_ROLL), ref.rules))
    combat.fight(ref, creature, Action(ActionKind.FIGHT, target=other.id))
    return True

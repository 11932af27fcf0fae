"""Horses: mounting, stumbling, and what a horse does with no rider.

A rider on foot keeps its horse as an item that is out of use, and the horse stands on the table as a figure.
"""

from collections.abc import Iterator
from itertools import takewhile
from math import dist

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece, Token
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.table import TableFlag, TableQuantity
from frostgrave_rules.resolve import mounts
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table import paths, routes
from frostgrave_rules.table.blocks import scene_of
from frostgrave_rules.table.terrain import TerrainKind

MOUNT, DISMOUNT, LOAD = "mount", "dismount", "load treasure"
AFTER_A_JUMP, SNAP = 4, 20
THROWS = {19: 3, 15: mounts.THROWN_DAMAGE}
"""The Stumble Table: the damage to a thrown rider, by the least roll."""
_LOADED = "had loaded "
_HORSE_DOWN = harm.AFFLICTED + "Horse Down"
_ROUGH = (TerrainKind.ROUGH, TerrainKind.SHALLOW)


def _mount_of(piece: Piece) -> Item:
    return next(item for item in piece.figure.items if has_flag(item, TableFlag.MOUNTED))


def _is_mounted(ref: Referee, piece: Piece) -> bool:
    return TableFlag.MOUNTED in ref.kit(piece).flags


def _steeds(ref: Referee) -> list[Piece]:
    return [each for each in ref.on_table if TableFlag.STEED in ref.kit(each).flags and each.summoner]


def _pass_treasure(ref: Referee, giver: Piece, taker: Piece) -> None:
    for token in ref.carried_by(giver)[:1]:
        ref.change_token(token.id, carrier=taker.id, at=ref[taker.id].at)
        for each in (giver, taker):
            ref.change(each.id, figure=evolve(ref[each.id].figure, treasure=len(ref.carried_by(each))))


def _in_saddle(ref: Referee, piece: Piece, *, riding: bool) -> Piece:
    item = _mount_of(piece)
    figure = replacing(ref[piece.id].figure, item, evolve(item, ruined=not riding))
    sized = placing.new_piece(figure, piece.at, ref.rules)
    return ref.change(piece.id, figure=sized.figure, radius=sized.radius, height=sized.height)


def _unhorse(ref: Referee, piece: Piece) -> Piece | None:
    """The horse stays where the two of them were, with any treasure, and the rider comes down beside it."""
    item, at = _mount_of(piece), piece.at
    rider = _in_saddle(ref, piece, riding=False)
    figure = mounts.riderless(rider.figure, item, ref.rules)
    if ref.playing(rider.id):
        beside = placing.places_round(ref, rider, at, piece.radius + rider.radius, at)
        placing.place(ref, rider, next(beside, at))
    if known := next(
        (each for each in ref.pieces.values() if (each.summoner, each.source) == (rider.id, item.key)), None
    ):
        horse: Piece | None = ref.change(known.id, fate=Fate.PLAYING, at=placing.room_for(ref, known, at) or at)
    else:
        horse = placing.arrive(ref, figure, at, side=rider.owner, summoner=rider.id, source=item.key)
    if horse:
        _pass_treasure(ref, rider, horse)
    return horse and ref[horse.id]


def _is_thrown(ref: Referee, piece: Piece) -> bool:
    return any(
        isinstance(it, Consequence) and (it.kind, it.who.id) == (mounts.THROWN, piece.id) for it in ref.chance.log
    )


def _lose_horse(ref: Referee, piece: Piece) -> Piece | None:
    for token in [each for each in ref.tokens if each.loose and _LOADED + each.id in piece.turn_tags][:1]:
        ref.change_token(token.id, carrier=piece.id)
    return _unhorse(ref, piece)


def _bewitch(ref: Referee, horse: Piece, name: str, roll: int, caster: str) -> None:
    effect = new_effect(naming.lasting(name, ref.rules.content)[0], roll, caster=caster)
    harm.update(ref, lay(horse.figure, effect, ref.rules))


def _stumble(ref: Referee, piece: Piece, more: int) -> None:
    total = ref.kit(piece).plus(ref.roll(piece, "roll on the Stumble Table") + more, TableQuantity.STUMBLE)
    if total < min(THROWS):
        return
    ref.tell(piece, "is thrown")
    horse = _unhorse(ref, piece)
    if total < SNAP:
        harm.hurt(ref, piece, next(damage for least, damage in THROWS.items() if total >= least), "for being thrown")
        return
    for each in filter(None, (horse, piece)):
        harm.slay(ref, each)


class Riding(Hooks):
    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind is ActionKind.PICK_UP and _is_mounted(ref, piece):
            raise RuleViolation(_mount_of(piece).name, f"{piece} must dismount to pick up treasure")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if not piece.figure.items or activations.refusal(ref, piece, Cost.ACTION):
            return
        if _is_mounted(ref, piece):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=DISMOUNT)
        for horse in _steeds(ref):
            near = horse.summoner == piece.id and horse.side == piece.side and looking.apart(piece, horse) <= TOUCHING
            if near and not ref.foes(horse) and not (piece.figure.treasure and horse.figure.treasure):
                what = LOAD if piece.figure.treasure else MOUNT
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=what, target=horse.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        ref.tell(piece, f"chooses to {action.what}", "action")
        if action.what == DISMOUNT:
            _unhorse(ref, piece)
        elif action.what == LOAD:
            _pass_treasure(ref, piece, ref[action.target])
        else:
            horse = ref.change(action.target, fate=Fate.VANISHED)
            _pass_treasure(ref, horse, placing.place(ref, _in_saddle(ref, piece, riding=True), horse.at))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how != "move" or not _is_mounted(ref, piece):
            return
        slowed = [leg for leg in ref.trail if leg.how == "walk" and leg.cost > dist(leg.start, leg.end) + TOUCHING]
        rough = any(paths.over_ground(scene_of(ref.table), leg.start, leg.end, _ROUGH) for leg in slowed)
        for more in [0] * rough + [AFTER_A_JUMP for leg in ref.trail if leg.how == "jump"]:
            if ref.playing(piece.id) and _is_mounted(ref, ref[piece.id]):
                _stumble(ref, ref[piece.id], more)

    def dropped(self, ref: Referee, piece: Piece, token: Token) -> None:
        """What a falling or thrown rider lets go of is still on the horse."""
        if (not piece.figure.health and _is_mounted(ref, piece)) or _is_thrown(ref, piece):
            ref.tag_for_turn(piece.id, _LOADED + token.id)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is Fate.FALLEN and _is_mounted(ref, piece):
            _lose_horse(ref, piece)
        elif piece.fate is Fate.FALLEN and piece.summoner and TableFlag.STEED in ref.kit(piece).flags:
            ref.tag(piece.summoner, _HORSE_DOWN)

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        rider, caster = consequence.who.id, consequence.by.id if consequence.by else ""
        if consequence.kind == mounts.THROWN and (horse := _lose_horse(ref, ref[rider])):
            _bewitch(ref, horse, consequence.source, int(consequence.what), caster)
        elif consequence.kind == mounts.MOUNT_GAINS:
            for steed in [each for each in _steeds(ref) if each.summoner == rider]:
                _bewitch(ref, steed, consequence.what, USUAL_CASTING_ROLL, caster)

    def creature_phase_begins(self, ref: Referee) -> None:
        """A horse whose rider is gone makes for home."""
        for id in [each.id for each in _steeds(ref) if not ref.playing(each.summoner) and each.side == each.owner]:
            for share in (1, 0.5):
                if ref.playing(id) and not ref.foes(horse := ref[id]) and horse.owner is not None:
                    exits, most = ref.exits, ref.kit(horse).move * share
                    home = [edge for edge in exits if edge in ref.edges[horse.owner]] or exits
                    legs = routes.way_off(ref.table, gait_of(ref, horse), horse.at, most, edges=home)
                    travel(ref, horse, list(takewhile(lambda leg: leg.how != "climb", legs)))

"""The Treasure Phantasmal: wraiths guard treasure that pulls its bearers back to the centre."""

from collections.abc import Iterator
from functools import partial
from math import ceil, dist

from attrs import evolve

from frostgrave_rules.game import activations, bounds, harm, looking, moving, objectives, placing, siting
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Scenario, Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios import _figures, _rewards
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.game.travelling import gait_of
from frostgrave_rules.model.clauses import Clause, Flag, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table import routes, space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

WRAITH, GUARD, ASLEEP = "Wraith", "objective", "dormant"
WAKES_WITHIN, HAUNTED_FROM, APPEARS_AT, PULL_TARGET, GOLD = 6.0, 10, 8.0, 10, 25
_HOP = 0.5
_DORMANT = Entry(id="core:dormant", name="Dormant", book="core", clauses=(Clause(verb=Verb.FLAG, to=Flag.DORMANT),))


class TheTreasurePhantasmal(Scenario):
    name = "The Treasure Phantasmal"
    random_encounters = False

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, 2, ref.centre)
        token = ref.add_token(ref.centre, central=True, held="guarded by a wraith")
        _figures.bring_beside(ref, WRAITH, token, GUARD, ASLEEP, harm.OWN_REWARD)
        if ref.rules.options.first_wraith_counts:
            _award_sighting(ref)

    def situation(self, ref: Referee, piece: Piece) -> tuple[Entry, ...]:
        return (_DORMANT,) if ASLEEP in piece.tags else ()

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for wraith in _sleepers(ref) if piece.side is not None else ():
            yield Tripwire(wraith.at, WAKES_WITHIN + wraith.radius + piece.radius, partial(_wake, ref, wraith.id))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if ASLEEP in piece.tags:
            _wake(ref, piece.id)
        self.creature_phase_begins(ref)

    def creature_phase_begins(self, ref: Referee) -> None:
        for wraith in _sleepers(ref):
            if any(looking.apart(wraith, each) <= WAKES_WITHIN for each in members(ref)):
                _wake(ref, wraith.id)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if GUARD in piece.tags:
            objectives.release(ref)
        _rewards.award_kill(ref, piece, by, WRAITH, 10)

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        if token.touched:
            return
        if token.central:
            ref.award(piece.side, "first to the central treasure", experience=10)
        if ref.roll(None, "roll for a wraith") >= HAUNTED_FROM:
            x, y, _ = looking.along(token.at, looking.random_heading(ref, None), APPEARS_AT)
            at = bounds.on_the_table(ref, Point(x, y))
            if _figures.bring(ref, WRAITH, at, harm.OWN_REWARD):
                _award_sighting(ref)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if not piece.figure.treasure:
            return
        if not harm.test(ref, piece, Stat.WILL, PULL_TARGET, name="Will Roll against the treasure's pull").passed:
            _pull(ref, ref[piece.id])

    def game_ends(self, ref: Referee) -> None:
        for token in ref.tokens:
            ref.award(token.secured_by, "a phantasmal treasure", once=False, gold=GOLD)


def _sleepers(ref: Referee) -> list[Piece]:
    return [piece for piece in ref.on_table if ASLEEP in piece.tags]


def _wake(ref: Referee, id: str) -> bool:
    if ASLEEP in ref[id].tags:
        ref.tell(ref.untag(id, ASLEEP), "wakes")
    return False


def _award_sighting(ref: Referee) -> None:
    for player in range(len(ref.warbands)):
        ref.award(player, "a wraith appearing", once=False, experience=5)


def _is_between(start: Point, at: Point, end: Point) -> bool:
    return dist(start[:2], at[:2]) + dist(at[:2], end[:2]) <= dist(start[:2], end[:2]) + TOUCHING


def _beeline(ref: Referee, piece: Piece) -> list[Leg]:
    """A move to the centre in short hops along the straight line, so that it goes over terrain and not round it."""
    gait, left, at = gait_of(ref, piece), moving.allowance(ref, piece), piece.at
    barred = [each for hooks in ref.hooked("barriers") for each in hooks.barriers(ref, piece)]
    hops = ceil(dist(at[:2], ref.centre[:2]) / _HOP)
    legs: list[Leg] = []
    for hop in range(1, hops + 1):
        x, y, _ = placing.between(piece.at, ref.centre, hop / hops)
        if left > TOUCHING and (places := space.surfaces(ref.table, x, y, piece.radius, piece.height)):
            goal = min(places, key=partial(dist, at))
            more = routes.route(ref.table, gait, at, goal, left, barred=barred)
            legs += more
            left, at = left - sum(leg.cost for leg in more), more[-1].end if more else at
    return legs


def _pull(ref: Referee, piece: Piece) -> None:
    activation = activations.of(ref, piece)
    if not activation or not activation.actions or ref.foes(piece) or Flag.ROOTED in ref.kit(piece).flags:
        return
    action = Action(ActionKind.MOVE, at=ref.centre)
    legs = moving.way(ref, piece, action)
    direct = all(_is_between(piece.at, leg.end, ref.centre) for leg in legs)
    moving.follow(ref, piece, action, legs if direct else _beeline(ref, piece))
    piece = ref[piece.id]
    if ref.playing(piece.id) and looking.apart(piece, ref.centre) <= TOUCHING:
        harm.update(ref, evolve(piece.figure, treasure=0))
        activations.finish(ref, piece)


SCENARIO = TheTreasurePhantasmal()

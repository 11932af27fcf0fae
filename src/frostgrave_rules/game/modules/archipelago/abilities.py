"""The Heritor abilities that need a table. Each names its way of working in its upshot's `table`."""

from collections.abc import Callable, Iterator, Sequence
from math import dist

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, combat, engaging, harm, knacks, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.spells.shared import put_under
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.shots import Shot
from frostgrave_rules.table.paths import Leg

MOST_ACTIONS = 3
_GOES_FIRST = "has the initiative"
_WORTH_A_BLOW, _WORTH_LITTLE = 3.0, 0.0
"""In Health, for the advice."""


def _abilities(ref: Referee, piece: Piece, way: str = "") -> list[Primed]:
    if not (piece.figure.traits and ref.playing(piece.id)):
        return []
    listed = utilizing.called_on(ref.kit(ref[piece.id]).view.sheet, [HeritorFact.ON_TABLE])
    return [each for each in listed if way in ("", each.trigger.then.table)]


def _reacts(ref: Referee, piece: Piece, ability: Primed, gain: float) -> bool:
    """Whether its player tries an ability, it works, and the Heritor outlives the Blood Burn."""
    works, cost = utilizing.offer(ref.chance, ref.who(piece), ref.kit(ref[piece.id]).view.sheet, ability, gain)
    harm.change(ref, piece, cost)
    return works and ref.playing(piece.id)


def _resists(ref: Referee, piece: Piece, ability: Primed) -> bool:
    stat, against = ability.trigger.test, ability.trigger.against
    assert stat
    return harm.test(ref, piece, stat, against, name=f"{stat.capitalize()} Roll against {ability.source}").passed


def _within(ref: Referee, piece: Piece, ability: Primed, others: list[Piece]) -> list[Piece]:
    near = [each for each in others if looking.apart(piece, each) <= (ability.trigger.then.inches or 0) + TOUCHING]
    return [each for each in near if looking.sees(ref, piece, each) and not ref.kit(each).is_object]


# What a Heritor does in its own activation: whom it can do it to, with "" for nobody, and then the deed.


def _boon_is_open(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [""] * all(each.name != ability.trigger.then.gives for each in piece.figure.effects)


def _is_fresh(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return bool(activation and not activation.taken)


def _first_boon_is_open(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return _boon_is_open(ref, piece, ability) * _is_fresh(ref, piece)


def _boon(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    put_under(ref, piece, ability.trigger.then.gives)


def _victims(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [each.id for each in _within(ref, piece, ability, ref.enemies(piece))]


def _afflict(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    if not _resists(ref, ref[target], ability) and ref.playing(target):
        put_under(ref, ref[target], ability.trigger.then.gives)


def _patients(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    friends = _within(ref, piece, ability, [each for each in ref.others(piece) if each.side == piece.side])
    return [each.id for each in friends if each.figure.health < starting_health(each.figure, ref.rules)]


def _mend(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    harm.change(ref, ref[target], Change(healing=ability.trigger.then.healing))


def _can_surge(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    activation = activations.of(ref, piece)
    return [""] * bool(activation and activation.taken + activation.actions < MOST_ACTIONS)


def _surge(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    if activation := activations.of(ref, piece):
        tags = (*activation.tags, _surged(piece.moves + activation.actions))
        activations.change(ref, piece, actions=activation.actions + 1, not_moving=activation.not_moving + 1, tags=tags)


def _surged(most_moves: int) -> str:
    return f"has surged, with {most_moves} moves"


def _can_slip(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [""] * bool(ref.foes(piece) and _is_fresh(ref, piece) and Flag.ROOTED not in ref.kit(piece).flags)


def _slip(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    foes = ref.foes(piece)
    placing.shove(ref, piece, placing.away_from(piece, foes[0]), ability.trigger.then.inches or 0)
    for foe in foes if ref.playing(piece.id) else ():
        engaging.part(ref, piece, foe)
    motion.arrived(ref, piece.id, foes)


def _thrown(ref: Referee, piece: Piece, ability: Primed, target: Piece) -> Shot:
    """A shot into a combat falls on any of those in it."""
    debris = naming.item(ability.trigger.then.text, ref.rules.content)
    figure = ref.felt(piece)
    crowd = [ref.felt(each) for each in looking.combat_of(ref, target) if each.id != target.id]
    activation = activations.of(ref, piece)
    sight = looking.line_of_fire(ref, piece, target)._replace(hasty=bool(activation and activation.moved))
    armed = evolve(figure, items=(*figure.items, debris))
    return Shot.checked(armed, ref.felt(target), sight, debris, "plain", crowd, ref.rules)


def _marks(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    activation = activations.of(ref, piece)
    if not activation or activation.shots or activations.refusal(ref, piece, Cost.ACTION):
        return []
    return [each.id for each in ref.enemies(piece) if _can_hit(ref, piece, ability, each)]


def _can_hit(ref: Referee, piece: Piece, ability: Primed, target: Piece) -> bool:
    try:
        combat.check_in_sights(ref, piece, target, ability.source)
        _thrown(ref, piece, ability, target)
    except RuleViolation:
        return False
    return True


def _throw(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    shot = _thrown(ref, piece, ability, ref[target])
    activations.spend(ref, piece, Cost.ACTION, shots=1)
    shooter, affected = shot.loose(ref.chance, shot.shooter, shot.targets)
    shooter = evolve(shooter, items=tuple([each for each in shooter.items if each != shot.load.weapon]))
    harm.update_all(ref, [(shooter, None), *[(each.figure, piece) for each in affected]])


_DEEDS: dict[
    str, tuple[Callable[[Referee, Piece, Primed], list[str]], Callable[[Referee, Piece, Primed, str], None]]
] = {
    "boon": (_boon_is_open, _boon),
    "first_boon": (_first_boon_is_open, _boon),
    "afflict": (_victims, _afflict),
    "mend": (_patients, _mend),
    "surge": (_can_surge, _surge),
    "slip": (_can_slip, _slip),
    "throw": (_marks, _throw),
}


def _name(ability: Primed) -> str:
    return ability.source.partition(" (")[0]


def _short_of(legs: Sequence[Leg], piece: Piece, heritor: Piece, inches: float) -> list[Leg]:
    """A climb or a jump is not begun if it would have to stop part of the way."""
    for place, leg in enumerate(legs):
        part = placing.entry(leg.start, leg.end, heritor.at, piece.radius + heritor.radius + inches)
        if part is not None:
            last = leg._replace(end=placing.between(leg.start, leg.end, part), cost=leg.cost * part)
            return [*legs[:place], *[last] * bool(part and leg.how == "walk")]
    return list(legs[:-1])


class Abilities(knacks.InitiativeHooks):
    tactical = True

    def check_start(self, state: State) -> None:
        if not state.rules.books:
            raise BadArgument('a game of Ghost Archipelago needs a pack, with [[supply]] for the stats of "Heritor"')

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        """Each can be tried once in an activation."""
        activation = activations.of(ref, piece)
        if not activation or activation.must_move or utilizing.attempts(piece.figure) >= utilizing.MOST_ATTEMPTS:
            return
        for ability in {_name(each): each for each in reversed(_abilities(ref, piece))}.values():
            if ability.trigger.then.table in _DEEDS and _name(ability) not in activation.tags:
                for target in _DEEDS[ability.trigger.then.table][0](ref, piece, ability):
                    yield Action(ActionKind.SPECIAL, figure=piece.id, what=_name(ability), target=target)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        ability = next(each for each in _abilities(ref, piece) if _name(each) == action.what)
        sheet, activation = ref.kit(piece).view.sheet, activations.of(ref, piece)
        attempt = utilizing.next_attempt(ref.who(piece), sheet, ability)
        assert attempt and activation
        activations.change(ref, piece, tags=(*activation.tags, action.what))
        works, cost = utilizing.make(ref.chance, sheet, attempt)
        harm.change(ref, piece, cost)
        if works and ref.playing(piece.id):
            _DEEDS[ability.trigger.then.table][1](ref, ref[piece.id], ability, action.target)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        activation = activations.of(ref, piece)
        tags = activation.tags if activation and action.kind in (ActionKind.MOVE, ActionKind.LEAVE) else ()
        if tags and any(_surged(most) in tags for most in range(piece.moves + 1 + action.double)):
            raise RuleViolation("Heritor Abilities", f"{piece}'s extra action cannot be a move")

    def turn_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            if any(_reacts(ref, piece, each, _WORTH_LITTLE) for each in _abilities(ref, piece, "go_first")):
                ref.change(piece.id, turn_tags=(*ref[piece.id].turn_tags, _GOES_FIRST))

    def initiative_bonus(self, ref: Referee, player: int) -> int:
        """From items. The game itself asks only the figures that have an effect or a mutation."""
        ours = [each for each in ref.on_table if each.side == player and each.figure.items]
        unasked = [each for each in ours if not (each.figure.effects or each.figure.mutations)]
        return sum([ref.kit(each).plus(0, Quantity.INITIATIVE) for each in unasked])

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        """Among several who have won the initiative so, the dice decide."""
        sure = {piece.side for piece in ref.on_table if _GOES_FIRST in piece.turn_tags}
        if sure and (order := tuple(sorted(ref.order, key=lambda each: each not in sure))) != ref.order:
            ref.order = order
            ref.tell(order[0], "goes first after all, thanks to its Heritor", "initiative")

    def fought(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        piece = defender if winner is Winner.DEFENDER else attacker
        for ability in _abilities(ref, piece, "strike_again") if winner is not Winner.BOTH else ():
            foes = tuple([each.id for each in ref.foes(ref[piece.id])])
            if foes and Flag.CANNOT_ATTACK not in ref.kit(piece).flags and _reacts(ref, piece, ability, _WORTH_A_BLOW):
                combat.exchange(ref, ref[piece.id], ref[str(ref.ask(piece, "also_attack", "attack whom?", foes))])
                return

    def pushed_back(self, ref: Referee, piece: Piece, direction: tuple[float, float, float], inches: float) -> float:
        held = any(_reacts(ref, piece, each, _WORTH_LITTLE) for each in _abilities(ref, piece, "hold"))
        return inches if ref.playing(piece.id) and not held else 0.0

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        for foe in ref.enemies(piece) if legs else ():
            if dist(legs[-1].end, foe.at) > piece.radius + foe.radius + 0.01 or foe in ref.foes(piece):
                continue
            for ability in _abilities(ref, foe, "stare"):
                if _reacts(ref, foe, ability, _WORTH_A_BLOW) and not _resists(ref, piece, ability):
                    if ref.playing(piece.id):
                        short = _short_of(legs, piece, foe, ability.trigger.then.inches or 0)
                        travel(ref, ref[piece.id], short, moves=0)
                    return True
        return not ref.playing(piece.id)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for foe in ref.enemies(piece) if how == "move" else ():
            for ability in _abilities(ref, foe, "pounce"):
                if ref.playing(piece.id) and _within(ref, ref[foe.id], ability, [ref[piece.id]]):
                    self._pounce(ref, ref[foe.id], ability, ref[piece.id])

    def _pounce(self, ref: Referee, heritor: Piece, ability: Primed, piece: Piece) -> None:
        at = placing.contact_with(ref, heritor, piece) if engaging.could_force(ref, heritor, piece) else None
        if at and _reacts(ref, heritor, ability, _WORTH_LITTLE):
            ref.tell(heritor, "forces combat", "combat")
            engaging.join(ref, placing.place(ref, ref[heritor.id], at), piece)
            placing.came_to_rest(ref, heritor.id, "push")

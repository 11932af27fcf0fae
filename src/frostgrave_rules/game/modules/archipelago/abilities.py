"""The Heritor abilities that need a table. Each names its way of working in its upshot's `table`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, cos, radians, sin

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, combat, engaging, harm, looking, placing, pushing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.gathering import Primed
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.shots import Shot
from frostgrave_rules.table import space
from frostgrave_rules.table.paths import Leg

MOST_ACTIONS = 3
_GOES_FIRST = "has the initiative"
_BOONS = ("boon", "first_boon", "leap")
_LUNGE_STEPS = 12
"""At how many distances a Lunge is looked for, as a wall may be in the way at first."""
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


def _within(ref: Referee, piece: Piece, ability: Primed, others: list[Piece], *, unseen: bool = False) -> list[Piece]:
    near = [each for each in others if looking.apart(piece, each) <= (ability.trigger.then.inches or 0) + TOUCHING]
    return [each for each in near if (unseen or looking.sees(ref, piece, each)) and not ref.kit(each).is_object]


# What a Heritor does in its own activation: whom it can do it to, with "" for nobody, and then the deed.


def _boon_is_open(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [""] * all(each.name != ability.trigger.then.gives for each in piece.figure.effects)


def _is_fresh(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return bool(activation and not activation.taken)


def _first_boon_is_open(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return _boon_is_open(ref, piece, ability) * _is_fresh(ref, piece)


def _can_leap(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [] if ref.foes(piece) else _boon_is_open(ref, piece, ability)


def _boon(ref: Referee, piece: Piece, ability: Primed, target: str) -> None:
    put_under(ref, piece, ability.trigger.then.gives)


def _victims(ref: Referee, piece: Piece, ability: Primed) -> list[str]:
    return [each.id for each in _within(ref, piece, ability, ref.enemies(piece), unseen=True)]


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
    """Those that it leaves cannot force it back, as after a push."""
    foes, question = ref.foes(piece), "evade how many degrees anticlockwise from straight away?"
    turn = radians(int(ref.ask(piece, "direction", question, tuple(range(0, 360, 15)))))
    x, y, _ = placing.away_from(piece, foes[0])
    way = round(x * cos(turn) - y * sin(turn), 12), round(x * sin(turn) + y * cos(turn), 12), 0.0
    placing.shove(ref, piece, way, ability.trigger.then.inches or 0, over=space.STEP, willing=True)
    left = [each.id for each in foes]
    for enemy in ref.enemies(piece):
        if not (ref.playing(piece.id) and ref.playing(enemy.id)):
            continue
        if enemy.id in left:
            engaging.part(ref, piece, enemy)
        elif any(each.id == enemy.id for each in ref.foes(ref[piece.id])):
            engaging.join(ref, ref[piece.id], ref[enemy.id])
        else:
            engaging.force(ref, enemy, piece)
    placing.came_to_rest(ref, piece.id, "push")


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
    cost = Cost.ACTION if ref.rules.options.hurl_takes_action else Cost.FREE
    if not activation or (activation.shots and cost is Cost.ACTION) or activations.refusal(ref, piece, cost):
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
    if ref.rules.options.hurl_takes_action:
        activations.spend(ref, piece, Cost.ACTION, shots=1)
    shooter, affected = shot.loose(ref.chance, shot.shooter, shot.targets)
    shooter = evolve(shooter, items=tuple([each for each in shooter.items if each != shot.load.weapon]))
    harm.update_all(ref, [(shooter, None), *[(each.figure, piece) for each in affected]])


_DEEDS: dict[
    str, tuple[Callable[[Referee, Piece, Primed], list[str]], Callable[[Referee, Piece, Primed, str], None]]
] = {
    "boon": (_boon_is_open, _boon),
    "first_boon": (_first_boon_is_open, _boon),
    "leap": (_can_leap, _boon),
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


def _meets(legs: Sequence[Leg], piece: Piece, heritor: Piece) -> bool:
    touch = piece.radius + heritor.radius + TOUCHING / 2
    return any(placing.entry(leg.start, leg.end, heritor.at, touch) is not None for leg in legs)


def _stares_down(ref: Referee, heritor: Piece, ability: Primed, enemy: Piece) -> bool:
    return _reacts(ref, heritor, ability, _WORTH_A_BLOW) and not _resists(ref, enemy, ability)


def _lunged(heritor: Piece) -> str:
    """The tag of a figure at which a Heritor has had its chance to lunge in this move."""
    return f"lunged at by {heritor.id}"


def _pounce(ref: Referee, heritor: Piece, ability: Primed, piece: Piece) -> bool:
    """Whether a Heritor forces combat on a figure where it now is."""
    heritor, piece = ref[heritor.id], ref[piece.id]
    if _lunged(heritor) in piece.turn_tags or not (ref.playing(heritor.id) and ref.playing(piece.id)):
        return False
    near = _within(ref, heritor, ability, [piece]) and placing.can_stand(ref, piece, piece.at)
    at = placing.contact_with(ref, heritor, piece) if near and engaging.could_force(ref, heritor, piece) else None
    if at is None:
        return False
    ref.tag_for_turn(piece.id, _lunged(heritor))
    if not _reacts(ref, heritor, ability, _WORTH_LITTLE):
        return False
    if any(hooks.wards_off(ref, piece, ref[heritor.id]) for hooks in ref.hooked("wards_off")):
        return False
    ref.tell(heritor, "forces combat", "combat")
    engaging.join(ref, placing.place(ref, ref[heritor.id], at), ref[piece.id])
    placing.came_to_rest(ref, heritor.id, "push")
    return True


def _fling(ref: Referee, piece: Piece, heritor: Piece, most: float) -> None:
    """Any push-back counts towards the distance, and the first enemy in the way stops it in combat."""
    if pushing.is_fixed(ref, piece):
        return
    lengths = tuple(range(int(most - looking.apart(piece, heritor) + TOUCHING), -1, -1)) or (0,)
    if not (inches := int(ref.ask(heritor, "inches", f"fling {piece} how many inches?", lengths))):
        return
    way = placing.away_from(piece, heritor)
    end = looking.along(piece.at, way, inches)
    met = [placing.entry(piece.at, end, it.at, piece.radius + it.radius + TOUCHING / 2) for it in ref.enemies(piece)]
    part = min([each for each in met if each is not None], default=1)
    pushing.throw(ref, piece, way, inches * part, heritor)


class Abilities(Hooks):
    tactical = True

    def check_start(self, state: State) -> None:
        if not state.rules.books:
            raise BadArgument('a game of Ghost Archipelago needs a pack, with [[supply]] for the stats of "Heritor"')

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        """Each can be tried once in an activation. Before a group's move, only one that lasts can."""
        activation = activations.of(ref, piece)
        if not activation or utilizing.attempts(piece.figure) >= utilizing.MOST_ATTEMPTS:
            return
        for ability in {_name(each): each for each in reversed(_abilities(ref, piece))}.values():
            if (
                ability.trigger.then.table in (_BOONS if activation.must_move else _DEEDS)
                and _name(ability) not in activation.tags
            ):
                for target in _DEEDS[ability.trigger.then.table][0](ref, piece, ability):
                    yield Action(ActionKind.SPECIAL, figure=piece.id, what=_name(ability), target=target)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        ability = next(each for each in _abilities(ref, piece) if _name(each) == action.what)
        sheet, activation = ref.kit(piece).view.sheet, activations.of(ref, piece)
        attempt = utilizing.next_attempt(ref.who(piece), sheet, ability)
        assert attempt and activation
        activations.tag(ref, piece, action.what)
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
                ref.tag_for_turn(piece.id, _GOES_FIRST)

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        """Among several who have won the initiative so, the dice decide."""
        sure = {piece.side for piece in ref.on_table if _GOES_FIRST in piece.turn_tags}
        if sure and (order := tuple(sorted(ref.order, key=lambda each: each not in sure))) != ref.order:
            ref.order = order
            ref.tell(order[0], "goes first after all, thanks to its Heritor", "initiative")

    def exchanged(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        """In a tie, both are winners."""
        winners = [attacker] * (winner is not Winner.DEFENDER) + [defender] * (winner is not Winner.ATTACKER)
        for piece in winners:
            for ability in _abilities(ref, piece, "strike_again")[:1]:
                foes = tuple([each.id for each in ref.foes(ref[piece.id])])
                able = foes and Flag.CANNOT_ATTACK not in ref.kit(ref[piece.id]).flags
                if able and _reacts(ref, piece, ability, _WORTH_A_BLOW):
                    foe = ref[str(ref.ask(piece, "also_attack", "attack whom?", foes))]
                    combat.exchange(ref, ref[piece.id], foe)

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == "fling" and consequence.by and ref.playing(consequence.who.id):
            _fling(ref, ref[consequence.who.id], ref[consequence.by.id], consequence.inches or 0)

    def gives_way(self, ref: Referee, piece: Piece, inches: float) -> float:
        if inches and any(_reacts(ref, piece, each, _WORTH_LITTLE) for each in _abilities(ref, piece, "hold")):
            return int(ref.ask(piece, "inches", "give way by how many inches?", tuple(range(ceil(inches)))))
        return inches if ref.playing(piece.id) else 0.0

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        for foe in ref.enemies(piece):
            for ability in _abilities(ref, foe, "stare"):
                if _meets(legs, piece, foe) and foe not in ref.foes(piece) and _stares_down(ref, foe, ability, piece):
                    if ref.playing(piece.id):
                        short = _short_of(legs, piece, foe, ability.trigger.then.inches or 0)
                        travel(ref, ref[piece.id], short, moves=0)
                    return True
        return not ref.playing(piece.id)

    def wards_off(self, ref: Referee, piece: Piece, enemy: Piece) -> bool:
        stopped = any(_stares_down(ref, piece, each, enemy) for each in _abilities(ref, piece, "stare"))
        return stopped or not (ref.playing(piece.id) and ref.playing(enemy.id))

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for foe in ref.enemies(piece):
            for ability in _abilities(ref, foe, "pounce"):
                for step in range(_LUNGE_STEPS, 0, -1):
                    gap = (ability.trigger.then.inches or 0) * step / _LUNGE_STEPS
                    yield Tripwire(foe.at, piece.radius + foe.radius + gap, partial(_pounce, ref, foe, ability, piece))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how != "move":
            return
        if any(leg.how == "jump" for leg in ref.trail):  # one attempt is for one leap
            leaps = [each.trigger.then.gives for each in _abilities(ref, piece, "leap")]
            effects.end_all(ref, piece, lambda lasting: lasting.name in leaps)
        for foe in ref.enemies(piece):
            for ability in _abilities(ref, foe, "pounce"):
                _pounce(ref, foe, ability, piece)
                ref.untag(piece.id, _lunged(foe))

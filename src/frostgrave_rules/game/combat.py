"""Fighting and shooting on the table, through the resolvers."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules._names import match
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, engaging, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind, offered
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.resolve import shots
from frostgrave_rules.resolve.aiming import Sight, check_range
from frostgrave_rules.resolve.fights import Fight, check_can_attack
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.shots import Shot


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    id = piece.id
    if foes := ref.foes(piece):
        yield from (offered(ActionKind.FIGHT, id, foe.id) for foe in foes)
        return
    for bow in piece.figure.of_kind(ItemKind.MISSILE)[-1:]:
        if not bow.loaded:
            yield offered(ActionKind.RELOAD, id)
        elif not activations.refusal(ref, piece, Cost.ACTION):
            seen = [enemy for enemy in ref.enemies(piece) if looking.sees(ref, piece, enemy)]
            yield from (offered(ActionKind.SHOOT, id, enemy.id) for enemy in seen)


def target_of(ref: Referee, action: Action, rule: str) -> Piece:
    if not ref.playing(action.target):
        raise RuleViolation(rule, f"there is no figure {action.target!r} on the table")
    return ref[action.target]


def check_fight(ref: Referee, piece: Piece, action: Action) -> None:
    activations.check_cost(ref, piece, Cost.ACTION, in_combat=True)
    target = target_of(ref, action, "Combat")
    if all(foe.id != target.id for foe in ref.foes(piece)):
        raise RuleViolation("Combat", f"{piece} is not in combat with {target}")
    check_can_attack(ref.felt(piece), ref.rules)


def supporters(ref: Referee, piece: Piece, foe: Piece) -> int:
    """A figure's friends who are in combat with its foe, and with nobody else."""
    friends = [each for each in ref.foes(foe) if each.side == piece.side and each.id != piece.id]
    return sum([len(ref.foes(friend)) == 1 and not ref.kit(friend).is_object for friend in friends])


def fight(ref: Referee, piece: Piece, action: Action) -> None:
    activation = activations.of(ref, piece)
    activations.spend(ref, piece, Cost.ACTION)
    exchange(ref, piece, ref[action.target], charging=bool(activation and action.target in activation.charged))


def exchange(ref: Referee, piece: Piece, foe: Piece, *, charging: bool = False) -> Winner:
    support = supporters(ref, piece, foe), supporters(ref, foe, piece)
    asked = Fight.checked(ref.felt(piece), ref.felt(foe), support, charging, ref.rules)
    ref.tell(piece, f"attacks {foe}", "action")
    done = asked.exchange(ref.chance)
    harm.update(ref, done.defender, piece)
    harm.update(ref, done.attacker, foe)
    if ref.playing(piece.id) and ref.playing(foe.id):
        winner = ref[piece.id if done.winner is Winner.ATTACKER else foe.id]
        if winner.side is not None and not ref.kit(winner).is_object:  # uncontrolled creatures stay in combat
            asked.offer_push(ref.chance, done, held=len(ref.foes(winner)) > 1)
    for consequence in ref.consequences():
        if consequence.kind == "push_back" and consequence.inches:
            moved = ref[consequence.who.id]
            _push_back(ref, moved, ref[foe.id if moved.id == piece.id else piece.id], consequence.inches)
    if ref.playing(piece.id) and ref.playing(foe.id):
        ref.emit("fought", ref[piece.id], ref[foe.id], done.winner)
    return done.winner


def _push_back(ref: Referee, moved: Piece, other: Piece, inches: float) -> None:
    kit = ref.kit(moved)
    if kit.is_object or Flag.ROOTED in kit.flags:
        ref.tell(moved, "cannot be moved")
        return
    placing.shove(ref, moved, placing.away_from(moved, other), inches, by=other)
    engaging.part(ref, moved, other)
    placing.came_to_rest(ref, moved.id, "push")


def check_shoot(ref: Referee, piece: Piece, action: Action) -> None:
    if activations.check_cost(ref, piece, Cost.ACTION).shots:
        raise RuleViolation("Shooting", f"{piece} has already shot in this activation")
    target, shooter = target_of(ref, action, "Shooting"), ref.felt(piece)
    bow = shots.chosen_bow(shooter, action.what or None, ref.rules)
    shots.check_able(shooter, bow, _ammunition(action) == "prepared", ref.rules)
    check_range(f"a {bow.type}", bow.range, Sight(distance=looking.apart(piece, target)))
    check_in_sights(ref, piece, target, "Shooting")


def _ammunition(action: Action) -> str:
    return match("ammunition", action.declare, ("prepared", "plain")) if action.declare else "prepared"


def check_in_sights(ref: Referee, piece: Piece, target: Piece, rule: str) -> None:
    if target.id == piece.id or not looking.notices(ref, piece, target):
        raise RuleViolation(rule, f"{piece} cannot target {target}")
    if not looking.sees(ref, piece, target):
        raise RuleViolation(rule, f"{piece} has no line of sight to {target}")
    if piece.turn_tags and any(engaging.is_daunted(piece, each) for each in looking.combat_of(ref, target)):
        raise RuleViolation(rule, f"{piece} has already failed to raise a hand against {target} this turn")


def shoot(ref: Referee, piece: Piece, action: Action) -> None:
    activation, combat = activations.of(ref, piece), looking.combat_of(ref, ref[action.target])
    hasty = bool(activation and activation.moved)
    first, *sights = [looking.line_of_fire(ref, piece, each, hasty=hasty) for each in combat]
    target, *others = [ref.felt(each) for each in combat]
    archer = ref.felt(piece)
    if target.situation.null_field:
        archer = evolve(archer, situation=evolve(archer.situation, mundane_missiles=True))
    shot = Shot.checked(archer, target, first, action.what or None, _ammunition(action), others, ref.rules)
    ref.tell(piece, f"shoots at {combat[0]}{', into combat' * bool(others)}", "action")
    shooter, affected = evolve(shot, other_sights=tuple(sights)).loose(ref.chance, shot.shooter, shot.targets)
    if any(each.took_effect for each in affected):
        activations.spend(ref, piece, Cost.ACTION, shots=1)
    else:
        engaging.daunt(ref, piece, combat)
    harm.update(ref, shooter)
    for each in affected:
        harm.update(ref, each.figure, piece)


def check_reload(ref: Referee, piece: Piece, action: Action) -> None:
    activations.check_cost(ref, piece, Cost.EITHER)
    if all(item.loaded for item in piece.figure.carried):
        raise RuleViolation("Crossbow", f"{piece} has nothing to reload")


def reload(ref: Referee, piece: Piece, action: Action) -> None:
    activations.spend(ref, piece, Cost.EITHER)
    ref.tell(piece, "reloads", "action")
    harm.update(ref, shots.reloaded(piece.figure))

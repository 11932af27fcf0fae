"""Fighting and shooting on the table, through the resolvers."""

from collections.abc import Iterator
from math import inf

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, engaging, harm, knacks, looking, placing, pushing, spot_shots, spreading
from frostgrave_rules.game.actions import Action, ActionKind, offered
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Flag, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.triggers import Upshot
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag, ShotQuantity
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve import firearms, loads, shots
from frostgrave_rules.resolve.aiming import Sight, check_shootable
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.contests import attack_facts
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.fights import PUSH_BACK, Fight, check_can_attack
from frostgrave_rules.resolve.inflicting import inflicted
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.shots import Shot


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    id = piece.id
    if foes := ref.foes(piece):
        yield from (offered(ActionKind.FIGHT, id, foe.id) for foe in foes)
        if activations.is_locked(ref, piece):
            return
    if not (weapons := piece.figure.missiles):
        return
    if firearms.needs_loading(piece.figure):
        yield offered(ActionKind.RELOAD, id)
    if any(map(loads.is_ready, weapons)) and not activations.refusal(ref, piece, _shot_cost(ref, piece)):
        seen = [enemy for enemy in ref.enemies(piece) if looking.sees(ref, piece, enemy, to_shoot=True)]
        if piece.figure.mutations:
            seen += [it for it in ref.enemies(piece) if it not in seen and looking.craning(ref, piece, it)]
        yield from (offered(ActionKind.SHOOT, id, enemy.id) for enemy in seen)
        if ref.rules.books:
            yield from _other_shots(ref, piece)


def _other_shots(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Those with another weapon than the usual one, or with named ammunition."""
    usual = loads.chosen_weapon(piece.figure, None, ref.rules)
    ways = [(each.name, "") for each in piece.figure.missiles if each.id != usual.id]
    ways += [("", each.name) for each in piece.figure.carried if loads.is_nameable(each)]
    for what, declare in dict.fromkeys(ways):
        for enemy in ref.enemies(piece):
            yield Action(ActionKind.SHOOT, figure=piece.id, target=enemy.id, what=what, declare=declare)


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
    return len(_supporting(ref, piece, foe))


def _supporting(ref: Referee, piece: Piece, foe: Piece) -> list[Piece]:
    """A figure's friends who are in combat with its foe, and with nobody else."""
    friends = [each for each in ref.foes(foe) if ref.allied(each, piece) and each.id != piece.id]
    friends = [each for each in friends if TableFlag.GIVES_NO_SUPPORT not in ref.kit(each).flags]
    return [friend for friend in friends if len(ref.foes(friend)) == 1 and not ref.kit(friend).is_object]


def _backed(ref: Referee, piece: Piece, friends: list[Piece]) -> Figure:
    """A figure as it fights, with whatever its supporters add beyond the usual."""
    figure, more = ref.felt(piece), sum([ref.kit(each).plus(0, BlowQuantity.SUPPORT_GIVEN) for each in friends])
    if not more:
        return figure
    adds = Clause(verb=Verb.ADD, to=BlowQuantity.SUPPORT, amount=more)
    backing = Entry(id="support", name="support", book="", clauses=(adds,))
    return evolve(figure, situation=evolve(figure.situation, entries=(*figure.situation.entries, backing)))


def fight(ref: Referee, piece: Piece, action: Action) -> None:
    activation = activations.of(ref, piece)
    activations.spend(ref, piece, Cost.ACTION)
    charged, more = activation.charged if activation else (), ref.kit(piece).plus(0, BlowQuantity.EXTRA_FOES)
    others = [foe.id for foe in ref.foes(piece) if foe.id != action.target] if more else []
    exchange(ref, piece, ref[action.target], charging=action.target in charged)
    for _ in range(more):
        left = [foe.id for foe in ref.foes(ref[piece.id]) if foe.id in others] if ref.playing(piece.id) else []
        if not left or (id := str(ref.ask(piece, "also_attack", "attack whom as well?", (*left, "")))) not in left:
            break
        others.remove(id)
        exchange(ref, ref[piece.id], ref[id], charging=id in charged)


def exchange(ref: Referee, piece: Piece, foe: Piece, *, charging: bool = False) -> Winner:
    piece, foe = knacks.armed(ref, piece), knacks.armed(ref, foe)
    ours, theirs = _supporting(ref, piece, foe), _supporting(ref, foe, piece)
    figures = _backed(ref, piece, ours), _backed(ref, foe, theirs)
    asked = Fight.checked(*figures, (len(ours), len(theirs)), charging, ref.rules)
    crowd = [each.id for each in looking.combat_of(ref, piece)] if asked.contest.triggers else []
    ref.tell(piece, f"attacks {foe}", "action")
    done = asked.exchange(ref.chance)
    harm.update_all(ref, [(done.defender, piece), (done.attacker, foe)])
    if ref.playing(piece.id) and ref.playing(foe.id):
        draws_well = done.winner is Winner.BOTH and BlowFlag.PUSHES_ON_TIE in ref.kit(ref[piece.id]).flags
        winner = ref[piece.id if done.winner is Winner.ATTACKER or draws_well else foe.id]
        if winner.side is not None and not ref.kit(winner).is_object:  # uncontrolled creatures stay in combat
            asked.offer_push(ref.chance, done, held=len(ref.foes(winner)) > 1)
    for consequence in ref.consequences():
        if consequence.kind == "splash":
            for id in [each for each in crowd if each not in (piece.id, foe.id) and ref.playing(each)]:
                _splash(ref, ref[id], consequence)
        elif consequence.kind == "push_back" and consequence.inches:
            moved = ref[consequence.who.id]
            beaten = (moved.id == piece.id) != (done.winner is Winner.ATTACKER)
            other = ref[foe.id if moved.id == piece.id else piece.id]
            if not (beaten and knacks.stands_firm(ref, moved)):
                _push_back(ref, moved, other, consequence.inches, beaten)
            elif FeatFlag.REBUFFS in ref.kit(moved).flags:
                _push_back(ref, other, moved, PUSH_BACK, False)
    if ref.playing(piece.id) and ref.playing(foe.id):
        ref.emit("fought", ref[piece.id], ref[foe.id], done.winner)
    ref.emit("exchanged", piece, foe, done.winner)
    return done.winner


def _splash(ref: Referee, piece: Piece, splash: Consequence) -> None:
    """`what` is the damage, or else a spell."""
    by = ref[splash.who.id]
    if splash.what.isdecimal():
        harm.hurt(ref, piece, int(splash.what), splash.source, by=by)
    else:
        ours, theirs = ref.kit(by).view.sheet, ref.kit(piece).view.sheet
        harm.change(ref, piece, inflicted(ref.chance, Upshot(spell=splash.what), ours, ref.who(piece), theirs, ()))


def _push_back(ref: Referee, moved: Piece, other: Piece, inches: float, beaten: bool) -> None:
    if pushing.is_fixed(ref, moved):
        ref.tell(moved, "cannot be moved")
        return
    direction = placing.away_from(moved, other)
    for hooks in ref.hooked("pushed_back") if beaten else ():
        inches = hooks.pushed_back(ref, ref[moved.id], direction, inches)
    if inches:
        placing.shove(ref, moved, direction, inches, by=other, willing=not beaten)
    engaging.part(ref, moved, other)
    placing.came_to_rest(ref, moved.id, "push")


def _shot_cost(ref: Referee, piece: Piece) -> Cost:
    return Cost.EITHER if CreatureFlag.SHOOTS_AS_MOVE in ref.kit(piece).flags else Cost.ACTION


def check_shoot(ref: Referee, piece: Piece, action: Action) -> None:
    if activations.check_cost(ref, piece, _shot_cost(ref, piece)).shots:
        raise RuleViolation("Shooting", f"{piece} has already shot in this activation")
    if action.at is not None:
        spot_shots.check(ref, piece, action, action.at)
        return
    target = target_of(ref, action, "Shooting")
    shooter, load = _loaded(ref, piece, target, action)
    loads.check_able(shooter, load, ref.rules)
    sight = Sight(distance=looking.apart(piece, target))
    shots.check_reach(load, sight)
    check_shootable(ref.felt(target), sight, ref.rules)
    check_in_sights(ref, piece, target, "Shooting", loads.view_of(sheet_of(shooter, ref.rules), load))


def _loaded(ref: Referee, piece: Piece, target: Piece, action: Action) -> tuple[Figure, loads.Load]:
    shooter = ref.felt(piece)
    if ref.felt(target).situation.null_field:
        shooter = evolve(shooter, situation=evolve(shooter.situation, mundane_missiles=True))
    return shooter, loads.load_of(shooter, action.what or None, action.declare or loads.PREPARED, ref.rules)


def check_in_sights(ref: Referee, piece: Piece, target: Piece, rule: str, shot: View | None = None) -> None:
    revealed = shot and shot.flagged(ShotFlag.SEES_UNSEEN) and Flag.UNTOUCHABLE not in ref.kit(target).flags
    if target.id == piece.id or not (revealed or looking.notices(ref, piece, target)):
        raise RuleViolation(rule, f"{piece} cannot target {target}")
    if not (looking.sees(ref, piece, target, to_shoot=True) or (shot and _aims_past(ref, piece, target, shot))):
        raise RuleViolation(rule, f"{piece} has no line of sight to {target}")
    if piece.turn_tags and any(engaging.is_daunted(piece, each) for each in looking.combat_of(ref, target)):
        raise RuleViolation(rule, f"{piece} has already failed to raise a hand against {target} this turn")


def _aims_past(ref: Referee, piece: Piece, target: Piece, shot: View) -> bool:
    craned = shot.flagged(MutationFlag.FROM_HEAD) and looking.craning(ref, piece, target)
    return bool(craned or shot.flagged(ShotFlag.THROUGH_WALLS))


def shoot(ref: Referee, piece: Piece, action: Action) -> None:
    if action.at is not None:
        spot_shots.shoot(ref, piece, action, action.at)
        return
    activation, aimed = activations.of(ref, piece), ref[action.target]
    hasty = bool(activation and activation.moved)
    archer, load = _loaded(ref, piece, aimed, action)
    view = loads.view_of(sheet_of(archer, ref.rules), load).knowing(*[ShotFact.HASTY] * hasty)
    combat, caught = spreading.reached(ref, piece, aimed, view, load.weapon.range or inf)
    first, *sights = [_sight(ref, piece, aimed, each, view)._replace(hasty=hasty) for each in combat + caught]
    if ref.rules.books and (other := _deflected(ref, piece, aimed, view)).id != aimed.id:
        # It has been aimed, and so needs no range or line of sight to where it now goes.
        combat, caught, sights = [other], [], []
        first = looking.line_of_fire(ref, aimed if other.id == piece.id else piece, other, hasty=hasty)
        first = first._replace(distance=None)
    (target, *others), also = map(ref.felt, combat), map(ref.felt, caught)
    ammunition = action.declare or loads.PREPARED
    shot = Shot.checked(archer, target, first, action.what or None, ammunition, others, ref.rules, list(also))
    ref.tell(piece, f"shoots at {combat[0]}{', into combat' * bool(others)}", "action")
    shooter, affected = evolve(shot, other_sights=tuple(sights)).loose(ref.chance, shot.shooter, shot.targets)
    if fired := any(each.took_effect for each in affected):
        activations.spend(ref, piece, _shot_cost(ref, piece), shots=1)
        if activation and view.flagged(ShotFlag.HOLDS_STILL):
            activations.tag(ref, piece, ShotFlag.HOLDS_STILL.value)
    else:
        engaging.daunt(ref, piece, combat)
    harm.update_all(ref, [(shooter, None), *[(each.figure, piece) for each in affected if each.figure.id != piece.id]])
    for each in affected:
        if each.figure.id == piece.id:  # caught in its own blast
            harm.change(ref, piece, Change(damage=each.damage))
    if fired:
        spreading.deafen(ref, piece, view, combat + caught)


def _deflected(ref: Referee, piece: Piece, aimed: Piece, view: View) -> Piece:
    for hooks in ref.hooked("deflects"):
        aimed = hooks.deflects(ref, aimed, (*[it for it in view.facts if ":" not in it], *attack_facts(view)), piece)
    return aimed


def _sight(ref: Referee, piece: Piece, aimed: Piece, other: Piece, view: View) -> Sight:
    """A blast's cover is judged from its centre. A shot through a wall meets only what its own rule gives."""
    if view.flagged(ShotFlag.THROUGH_WALLS) and not looking.sees(ref, piece, other, to_shoot=True):
        return Sight(distance=looking.apart(piece, other))
    blast = other.id != aimed.id and view.find(ShotQuantity.SPOT_ROLL)
    hidden = view.flagged(MutationFlag.FROM_HEAD) and not looking.sees(ref, piece, other, to_shoot=True)
    eye = looking.craning(ref, piece, other) if hidden else None
    return looking.line_of_fire(ref, aimed if blast else eye or piece, other)


def check_reload(ref: Referee, piece: Piece, action: Action) -> None:
    activations.check_cost(ref, piece, Cost.EITHER)
    if not firearms.needs_loading(piece.figure):
        raise RuleViolation("Crossbow", f"{piece} has nothing to reload")


def reload(ref: Referee, piece: Piece, action: Action) -> None:
    activations.spend(ref, piece, Cost.EITHER)
    ref.tell(piece, "reloads", "action")
    harm.update(ref, firearms.reloaded(piece.figure, ref.rules))

"""Initiative, the four phases, and who may activate in each."""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, creatures, endings, looking, setting_up
from frostgrave_rules.game.actions import Action, ActionKind, offered
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Extra, Phase, Piece
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve.events import Event

FOLLOWERS, FOLLOW_WITHIN = 3, 3.0
_LEADERS = {Phase.WIZARD: FigureKind.WIZARD, Phase.APPRENTICE: FigureKind.APPRENTICE}
_NEXT = {Phase.WIZARD: Phase.APPRENTICE, Phase.APPRENTICE: Phase.SOLDIER, Phase.SOLDIER: Phase.CREATURE}


def proceed(ref: Referee, action: Action) -> None:
    """Take the next step that needs no player."""
    if ref.phase is Phase.SET_UP:
        setting_up.set_up(ref)
    elif ref.phase is Phase.INITIATIVE:
        _begin_turn(ref)
    elif ref.phase is Phase.END_OF_TURN:
        _end_turn(ref)
    else:
        if not ref.activations and (late := _late(ref)):
            _use_extra(ref, late)
            creatures.wake(ref, ref[late.figure], alone=True)
        elif not ref.activations:
            creatures.wake(ref, creatures.waiting(ref)[0])
        creatures.act(ref)


def _begin_turn(ref: Referee) -> None:
    ref.turn += 1
    ref.tell(f"Turn {ref.turn}", "begins", "turn")
    ref.emit("turn_begins")
    players = tuple(range(len(ref.warbands)))
    bonuses = {player: _initiative(ref, player) for player in players}
    logged = len(ref.chance.log)
    ref.order = setting_up.roll_off(ref, players, "Initiative Roll", bonuses)
    if not players[1:]:  # other rules read the die
        ref.roll(0, "Initiative Roll")
    ref.tell(ref.order[0], "is the primary player", "initiative")
    if ref.rules.books:
        rolls = [each for each in ref.chance.log[logged:] if isinstance(each, Event) and each.kind == "roll"]
        _read_dice(ref, [each.value or 0 for each in rolls])
    begin_phase(ref, Phase.WIZARD)


def _read_dice(ref: Referee, naturals: list[int]) -> None:
    """`naturals` begins with each player's first Initiative Roll."""
    if len(naturals) > len(ref.order):
        ref.emit("initiative_tied")
    for hooks, player in product(ref.hooked("initiative_rolled"), ref.order):
        hooks.initiative_rolled(ref, player, naturals[player])


def _initiative(ref: Referee, player: int) -> int:
    # In the core book only a spell adds to it, and kits are slow to gather.
    ours = [piece for piece in ref.on_table if piece.side == player and (piece.figure.effects or ref.rules.books)]
    bonus = sum([ref.kit(piece).plus(0, Quantity.INITIATIVE) for piece in ours])
    bonus += sum([hooks.initiative_bonus(ref, player) for hooks in ref.hooked("initiative_bonus")])
    if bonus:
        ref.tell(player, f"adds {bonus} to its Initiative Roll")
    return bonus


def _end_turn(ref: Referee) -> None:
    ref.emit("turn_ends")
    for piece in list(ref.pieces.values()):
        if piece.activated or piece.moves or piece.turn_tags:
            ref.put(evolve(piece, activated=False, moves=0, turn_tags=()))
    ref.phase, ref.extras = Phase.INITIATIVE, ()
    if not endings.check(ref) and ref.turn >= ref.rules.options.turn_limit:
        endings.truncate(ref)


def begin_phase(ref: Referee, phase: Phase) -> None:
    ref.phase, ref.seat, ref.led = phase, 0, 0
    if phase in _NEXT or phase is Phase.CREATURE:
        ref.emit("phase_begins")
    leaders = [leader for player in ref.order if (leader := leader_of(ref, player))]
    ref.followers = tuple([each.id for leader in leaders for each in _near(ref, leader)])
    if phase is Phase.CREATURE:
        ref.seat = len(ref.order)
        ref.emit("creature_phase_begins")


def leader_of(ref: Referee, player: int) -> Piece | None:
    """The spellcaster whose phase this is, if it is on the table."""
    kind = _LEADERS.get(ref.phase)
    return next((piece for piece in ref.on_table if piece.figure.type.kind is kind and piece.side == player), None)


def _soldiers(ref: Referee, player: int | None) -> list[Piece]:
    """A player's figures that have yet to activate, spellcasters aside."""
    idle = [piece for piece in ref.on_table if piece.side == player and not piece.activated]
    if ref.rules.books:
        idle = [piece for piece in idle if TableFlag.STEED not in ref.kit(piece).flags or piece.side != piece.owner]
    kinds = (FigureKind.SOLDIER, FigureKind.CREATURE)
    early = [extra.figure for extra in ref.extras if extra.last]
    return [piece for piece in idle if piece.figure.type.kind in kinds and piece.id not in early]


def _near(ref: Referee, leader: Piece) -> list[Piece]:
    near = [each for each in _soldiers(ref, leader.side) if looking.apart(leader, each) <= _follows_from(ref, each)]
    return [each for each in near if Flag.NO_FOLLOWING not in ref.kit(each).flags and looking.sees(ref, leader, each)]


def _follows_from(ref: Referee, piece: Piece) -> float:
    return max(FOLLOW_WITHIN, ref.kit(piece).plus(0, BlowQuantity.FOLLOWS_FROM)) if ref.rules.books else FOLLOW_WITHIN


def _late(ref: Referee) -> Extra | None:
    """The next activation that was put off to the end of this phase."""
    if ref.seat < len(ref.order):
        return None
    return next(
        (each for each in ref.extras if each.last and each.phase is ref.phase and ref.playing(each.figure)), None
    )


def _extra(ref: Referee, piece: Piece) -> Extra | None:
    return next((each for each in ref.extras if each.figure == piece.id and each.phase is ref.phase), None)


def _use_extra(ref: Referee, extra: Extra) -> None:
    ref.extras = tuple([each for each in ref.extras if each is not extra])
    if not extra.effect:  # a phase's first move is a whole one, unless a spell has given the activation
        ref.change(extra.figure, moves=0)


def due(ref: Referee) -> tuple[list[Piece], list[Piece]]:
    """The figures that the player must still activate in this phase, and those that it may."""
    moment = "due", ref.phase, ref.order, ref.seat, ref.led, ref.followers, ref.extras
    found: tuple[list[Piece], list[Piece]] | None = ref.memo.get(moment)
    if found is None:
        found = ref.memo[moment] = _due(ref)
    return found


def _due(ref: Referee) -> tuple[list[Piece], list[Piece]]:
    if late := _late(ref):
        return [ref[late.figure]], []
    if ref.seat >= len(ref.order):
        return [], []
    player = ref.order[ref.seat]
    extras = [
        each.figure for each in ref.extras if each.phase is ref.phase and not each.last and ref.playing(each.figure)
    ]
    must = [ref[id] for id in extras if ref[id].side == player]
    if ref.phase is Phase.SOLDIER:
        return must + _soldiers(ref, player), []
    leader = leader_of(ref, player)
    if leader is None:
        return must, []
    may = (
        [each for each in _soldiers(ref, player) if each.id in ref.followers]
        if ref.led < _most_led(ref, leader)
        else []
    )
    hurried = any(each.last and (each.figure, each.phase) == (leader.id, ref.phase) for each in ref.extras)
    return must + ([] if leader.activated or hurried else [leader]), may


def _most_led(ref: Referee, leader: Piece) -> int:
    return ref.kit(leader).plus(FOLLOWERS, Quantity.FOLLOWERS)


def candidates(ref: Referee) -> Iterator[Action]:
    must, may = due(ref)
    ids = dict.fromkeys(piece.id for piece in must + may)  # one with an extra activation can be due twice
    yield from (offered(ActionKind.ACTIVATE, id) for id in ids)
    leader = leader_of(ref, ref.order[ref.seat]) if may else None
    if leader and not leader.activated:
        group = [each.id for each in may if Flag.NO_GROUP not in ref.kit(each).flags][: _most_led(ref, leader)]
        yield Action(ActionKind.GROUP, targets=(leader.id, *group))
    yield offered(ActionKind.END_PHASE)


def check_activate(ref: Referee, action: Action) -> None:
    must, may = due(ref)
    if all(piece.id != action.figure for piece in must + may):
        allowed = ", ".join(piece.id for piece in must + may)
        raise RuleViolation("Phases", f"{action.figure!r} cannot activate now, in the {ref.phase} phase; {allowed} can")


def activate(ref: Referee, action: Action) -> None:
    piece = ref[action.figure]
    if extra := _extra(ref, piece):
        _use_extra(ref, extra)
    elif piece.id in ref.followers:
        ref.led += 1
    activations.begin(ref, piece, most=extra.actions if extra else None)


def check_group(ref: Referee, action: Action) -> None:
    rule, may = "Group Activation", due(ref)[1]
    leader = leader_of(ref, ref.order[ref.seat]) if may else None
    if leader is None or leader.activated or ref.led:
        raise RuleViolation(rule, "a group is declared at the start of a spellcaster's phase, with soldiers near it")
    soldiers = [id for id in action.targets if id != leader.id]
    if not 1 <= len(set(soldiers)) == len(soldiers) <= _most_led(ref, leader):
        raise RuleViolation(rule, f"{leader} can lead from 1 to {_most_led(ref, leader)} different soldiers")
    for id in soldiers:
        if all(each.id != id for each in may) or Flag.NO_GROUP in ref.kit(ref[id]).flags:
            raise RuleViolation(rule, f"{id!r} cannot be in {leader}'s group")


def group(ref: Referee, action: Action) -> None:
    leader = leader_of(ref, ref.order[ref.seat])
    assert leader
    ref.led = _most_led(ref, leader)  # everyone who activates in this phase is in the group
    for id in dict.fromkeys([leader.id, *action.targets]):
        if ref.playing(id):
            activations.begin(ref, ref[id], group=True)


def check_end_phase(ref: Referee, action: Action) -> None:
    if must := due(ref)[0]:
        raise RuleViolation("Phases", f"{must[0]} has yet to activate, though it need not do anything")


def end_phase(ref: Referee, action: Action) -> None:
    ref.seat, ref.led = ref.seat + 1, 0


def settle(ref: Referee) -> None:
    """After a step, go on to the next thing that anyone has to do, and say who."""
    activations.close_spent(ref)
    ref.player = None
    if ref.turn and ref.outcome is None:
        endings.check(ref)
    while ref.outcome is None and not _stops(ref):
        pass


def _stops(ref: Referee) -> bool:
    """True if there is something to do. Otherwise it moves on by one place."""
    if ref.phase in (Phase.TREASURE, Phase.EDGES, Phase.DEPLOYMENT):
        return _stops_in_set_up(ref)
    if ref.phase not in _NEXT and ref.phase is not Phase.CREATURE:
        return True
    if ref.activations:
        ref.player = ref[ref.activations[0].figure].side
        return True
    must, may = due(ref)
    if must or may:
        ref.player = (must + may)[0].side
        return True
    if ref.seat < len(ref.order):
        ref.seat, ref.led = ref.seat + 1, 0
    elif ref.phase is Phase.CREATURE and creatures.waiting(ref):
        return True
    else:
        _next_phase(ref)
    return False


def _next_phase(ref: Referee) -> None:
    ref.emit("phase_ends")
    if ref.outcome is None and any(hooks.next_phase(ref) for hooks in ref.hooked("next_phase")):
        return
    if ref.phase in _NEXT:
        begin_phase(ref, _NEXT[ref.phase])
    elif ref.outcome is None:
        ref.phase = Phase.END_OF_TURN


def _stops_in_set_up(ref: Referee) -> bool:
    if (
        ref.phase is Phase.DEPLOYMENT
        and ref.seat < len(ref.order)
        and not setting_up.undeployed(ref, ref.order[ref.seat])
    ):
        ref.seat += 1
    elif ref.seat < len(ref.order):
        ref.player = ref.order[ref.seat]
        return True
    elif ref.phase is Phase.TREASURE:
        ref.emit("treasure_is_down")
        ref.phase, ref.seat = Phase.EDGES, 0
        ref.order = setting_up.roll_off(ref, tuple(range(len(ref.warbands))), "roll for table edges")
    elif ref.phase is Phase.EDGES:
        ref.phase, ref.seat = Phase.DEPLOYMENT, 0
        ref.scenario.edges_chosen(ref)
    else:
        ref.phase = Phase.INITIATIVE
        ref.emit("game_begins")
    return False

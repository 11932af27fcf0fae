"""The state machine: start, legal actions, apply. One check serves the listing, the applying and the refusal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.choices import Answer, Choices, Decision, as_choices
from frostgrave_rules.chance.dice import Dice, DiceLike, ScriptedDice, as_dice
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import (
    activations,
    aftermath,
    combat,
    item_terms,
    magic,
    moving,
    reporting,
    setting_up,
    treasure,
    turns,
)
from frostgrave_rules.game.actions import MOVES, Action, ActionKind, offered
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.rulebook import hooks_for
from frostgrave_rules.game.state import Phase, Piece, State
from frostgrave_rules.model.reports import GameReport
from frostgrave_rules.table.terrain import Point

Kind = ActionKind
_NO_DICE = ScriptedDice([])
_PROCEED = Action(Kind.PROCEED)


class _Step(NamedTuple):
    """An action that no figure takes."""

    phases: tuple[Phase, ...]
    takes: frozenset[str]
    check: Callable[[Referee, Action], None]
    perform: Callable[[Referee, Action], None]


class _Deed(NamedTuple):
    """An action of an active figure."""

    takes: frozenset[str]
    check: Callable[[Referee, Piece, Action], None]
    perform: Callable[[Referee, Piece, Action], None]


def _takes(names: str = "") -> frozenset[str]:
    return frozenset(names.split())


def _check_special(ref: Referee, piece: Piece, action: Action) -> None:
    if not any(_offers(each.specials(ref, piece), action) for each in ref.hooked("specials")):
        raise RuleViolation("Activation", f"{piece} has no special action {action.what!r} like that now")


def _offers(specials: Iterable[Action], action: Action) -> bool:
    return any((each.what, each.target) == (action.what, action.target) for each in specials)


def _special(ref: Referee, piece: Piece, action: Action) -> None:
    next(each for each in ref.hooked("specials") if _offers(each.specials(ref, piece), action)).special(
        ref, piece, action
    )


def _check_use(ref: Referee, piece: Piece, action: Action) -> None:
    magic.check_use(ref, piece, action)
    if ref.rules.books:
        item_terms.check(ref, piece, action)


def _use(ref: Referee, piece: Piece, action: Action) -> None:
    if ref.rules.books:
        item_terms.note(ref, piece, action)
    magic.use(ref, ref[piece.id], action)


def _wait(ref: Referee, piece: Piece, action: Action) -> None:
    """Waive a group's move, or else whatever is left of the activation."""
    activation = activations.of(ref, piece)
    if activation and activation.must_move:
        activations.change(ref, piece, must_move=False, taken=1, actions=max(activation.actions - 1, 1))
    else:
        activations.finish(ref, piece)


_TURN = (Phase.WIZARD, Phase.APPRENTICE, Phase.SOLDIER, Phase.CREATURE)
_STEPS: Mapping[ActionKind, _Step] = {
    Kind.PLACE_TREASURE: _Step((Phase.TREASURE,), _takes("at"), setting_up.check_treasure, setting_up.place_treasure),
    Kind.CHOOSE_EDGE: _Step((Phase.EDGES,), _takes("what"), setting_up.check_edge, setting_up.choose_edge),
    Kind.DEPLOY: _Step((Phase.DEPLOYMENT,), _takes("figure at"), setting_up.check_deploy, setting_up.deploy),
    Kind.ACTIVATE: _Step(_TURN, _takes("figure"), turns.check_activate, turns.activate),
    Kind.GROUP: _Step(_TURN, _takes("targets"), turns.check_group, turns.group),
    Kind.END_PHASE: _Step(_TURN, _takes(), turns.check_end_phase, turns.end_phase),
}
_MAGIC = "figure what target targets at toward declare"
_DEEDS: Mapping[ActionKind, _Deed] = {
    Kind.MOVE: _Deed(_takes("figure target at path jumps falls double"), moving.check, moving.perform),
    Kind.RUN: _Deed(_takes("figure target at path what"), moving.check, moving.perform),
    Kind.LEAVE: _Deed(_takes("figure what double"), moving.check, moving.perform),
    Kind.FIGHT: _Deed(_takes("figure target"), combat.check_fight, combat.fight),
    Kind.SHOOT: _Deed(_takes("figure target at what declare"), combat.check_shoot, combat.shoot),
    Kind.RELOAD: _Deed(_takes("figure"), combat.check_reload, combat.reload),
    Kind.CAST: _Deed(_takes(f"{_MAGIC} empower"), magic.check_cast, magic.cast),
    Kind.USE: _Deed(_takes(_MAGIC), _check_use, _use),
    Kind.PICK_UP: _Deed(_takes("figure target"), treasure.check_pick_up, treasure.pick_up),
    Kind.DROP: _Deed(_takes("figure at"), treasure.check_drop, treasure.drop),
    Kind.SPECIAL: _Deed(_takes("figure what target"), _check_special, _special),
    Kind.WAIT: _Deed(_takes("figure"), lambda ref, piece, action: None, _wait),
}


_NEEDS = {
    Kind.CHOOSE_EDGE: "what",
    Kind.ACTIVATE: "figure",
    Kind.GROUP: "targets",
    Kind.FIGHT: "target",
    Kind.SHOOT: "target",
    Kind.PICK_UP: "target",
}


class _TableChance(Chance):
    """Says whose decision each one is, and takes those of uncontrolled creatures itself."""

    ref: Referee

    def choose(self, decision: Decision) -> Answer:
        if decision.player is None:
            piece = self.ref.pieces.get(decision.who.id)
            if piece is None or piece.side is None:
                return decision.default
            decision = evolve(decision, player=piece.side)
        return super().choose(decision)


def referee(state: State, dice: Dice = _NO_DICE, choices: Choices | None = None) -> Referee:
    if not isinstance(state, State):
        raise BadArgument(f"state must be a game's State, not {shown(state)}")
    chance = _TableChance(dice, choices)
    chance.ref = Referee(state, *hooks_for(state.scenario, state.rules), chance)
    return chance.ref


def legal_actions(state: State) -> tuple[Action, ...]:
    """What can be done now, in a fixed order. It is empty only when the game is over.

    Moves, deployments and the points that spells aim at are endless, so only useful ones are listed; `apply` takes any.
    """
    ref = referee(state)
    if ref.outcome or ref.player is None:
        return () if ref.outcome else (_PROCEED,)
    return tuple([action for action in _candidates(ref) if is_legal(ref, action)])


def is_legal(ref: Referee, action: Action) -> bool:
    try:
        _check(ref, action)
    except RuleViolation:
        return False
    return True


def _candidates(ref: Referee) -> Iterator[Action]:
    if ref.phase is Phase.TREASURE:
        yield from setting_up.treasure_candidates(ref)
    elif ref.phase is Phase.EDGES:
        yield from setting_up.edge_candidates(ref)
    elif ref.phase is Phase.DEPLOYMENT:
        yield Action(Kind.DEPLOY)
    elif not ref.activations:
        yield from turns.candidates(ref)
    for activation in [each for each in ref.activations if each.must_move] or ref.activations:
        piece = ref[activation.figure]
        for family in (combat, treasure, magic, moving):
            yield from family.candidates(ref, piece)
        for hooks in ref.hooked("specials"):
            yield from hooks.specials(ref, piece)
        yield offered(Kind.WAIT, piece.id)


def _check(ref: Referee, action: Action) -> Piece | None:
    """Raise unless an action is legal. Gives the figure that takes it, if one does."""
    if ref.outcome:
        raise RuleViolation("Ending the Game", "the game is over")
    proceeds = action.kind is _PROCEED.kind
    if (ref.player is None) != proceeds:
        raise RuleViolation("The Turn", "the next step is to proceed" if ref.player is None else "a player must act")
    if proceeds:
        return None
    if step := _STEPS.get(action.kind):
        if ref.phase not in step.phases:
            raise RuleViolation("The Turn", f"{action.kind} is not done in the {ref.phase} phase")
        if ref.activations:
            raise RuleViolation("Activation", f"{ref[ref.activations[0].figure]} must finish its activation first")
        step.check(ref, action)
        return None
    piece = _actor(ref, action)
    _DEEDS[action.kind].check(ref, piece, action)
    for hooks in ref.hooked("check"):
        hooks.check(ref, piece, action)
    return piece


def _actor(ref: Referee, action: Action) -> Piece:
    for activation in ref.activations:
        if activation.figure == action.figure or (not action.figure and len(ref.activations) == 1):
            return ref[activation.figure]
    active = " or ".join(each.figure for each in ref.activations)
    raise RuleViolation("Activation", f"the figure to act must be {active}" if active else "no figure is active")


def _check_fields(action: object) -> None:
    if not isinstance(action, Action):
        raise BadArgument(f"action must be an Action, not {shown(action)}")
    handler = _STEPS.get(action.kind) or _DEEDS.get(action.kind)
    for name, value in action.given().items():
        if not handler or name not in handler.takes:
            raise BadArgument(f"a {action.kind} action takes no {name}")
        if name in ("figure", "what", "target", "declare", "targets"):
            for each in value if name == "targets" else [value]:
                _checks.text(name, each)
        elif name in ("jumps", "falls"):
            for each in value:
                _checks.whole(f"a place in {name}", each, 0, len(action.path) - 1)
        elif name == "empower":
            _checks.whole(name, value, 0, 1000)
        elif name == "double":
            _checks.switch(name, value)
    if (needed := _NEEDS.get(action.kind)) and not getattr(action, needed) and action.at is None:
        raise BadArgument(f"a {action.kind} action needs {needed}=")


def apply(state: State, action: Action, *, dice: DiceLike, choices: Choices | None = None) -> State:
    """The state after an action. An illegal one raises `RuleViolation`, before any die is rolled."""
    ref = referee(state, as_dice(dice), as_choices(choices))
    _check_fields(action)
    piece = _check(ref, action)
    if piece:
        _DEEDS[action.kind].perform(ref, piece, action)
    else:
        (turns.proceed if action.kind is Kind.PROCEED else _STEPS[action.kind].perform)(ref, action)
    if ref.rules.books:
        aftermath.wind_up(ref)
    else:
        turns.settle(ref)
    return ref.frozen()


def route(state: State, action: Action) -> tuple[Point, ...]:
    """The points that a legal move would pass through if nothing interrupted it."""
    ref = referee(state)
    _check_fields(action)
    if action.kind not in MOVES or (piece := _check(ref, action)) is None:
        raise BadArgument(f"only a move has a route, not {action.kind}")
    return tuple([leg.end for leg in moving.way(ref, piece, action)])


def report(state: State) -> GameReport:
    """What a finished game means for a campaign."""
    ref = referee(state)
    if not ref.outcome:
        raise RuleViolation("Ending the Game", "the game is not over yet")
    return reporting.report(state, ref.scenario)

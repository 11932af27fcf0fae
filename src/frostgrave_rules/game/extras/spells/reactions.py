"""Spells that are cast out of turn. When the moment for one comes, its caster is asked; it costs no action."""

from collections.abc import Iterator
from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, looking, placing
from frostgrave_rules.game.extras.spells.shared import knock_back
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import aiming, checking, effects, offers, performing
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.reporting import MAY_MAKE
from frostgrave_rules.game.siting import choose_place, from_enemies, grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.resolve import deeds
from frostgrave_rules.resolve.acts import Mark
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point

APPROACH = 1.0
_FIRST = 0.01
"""A reaction comes this much sooner than the chance to force combat."""


def ready(ref: Referee, moment: str) -> list[Use]:
    """The reactions that anyone on the table has for such a moment."""
    known: list[Use] | None = ref.memo.get("reactions")
    if known is None:
        known = ref.memo["reactions"] = [
            Use(ref, piece, source, magic, action)
            for piece in ref.on_table
            if piece.side is not None and (piece.figure.spells or piece.figure.items)
            for source, magic, action in offers.repertoire(piece.figure, ref.rules)
            if magic.table.reaction
        ]
    return [each for each in known if each.magic.table.reaction == moment]


def react(use: Use, why: str, target: Piece | None = None) -> None:
    """Offer a reaction, if it can be cast."""
    ref, piece = use.ref, use.ref[use.piece.id]
    if not ref.playing(piece.id) or (ref.foes(piece) and not use.magic.table.in_combat):
        return
    use = use._replace(piece=piece, action=evolve(use.action, target=target.id if target else "")).on_table(reaction="")
    try:
        targets, casting = checking.aimed_cast(use)
    except RuleViolation:
        return
    if ref.ask(piece, "react", f"cast {use.source} {why}?", (False, True), advice=True, source=use.source.name):
        ref.tell(piece, f"tries {use.source} {why}", "action")
        if performing.dares(use, targets, casting.work):
            performing.attempt(use, targets, casting)


class Reactions(Hooks):
    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for use in ready(ref, "approach"):
            if use.piece.side != piece.side and looking.apart(use.piece, piece) > APPROACH + _FIRST:
                reach = use.piece.radius + piece.radius + APPROACH + _FIRST
                yield Tripwire(use.piece.at, reach, partial(_meet, use, piece))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for use in ready(ref, "approach") if how == "magic" else ():
            if use.piece.side != piece.side and looking.apart(use.piece, ref[piece.id]) <= APPROACH:
                _meet(use, piece)

    def joined_combat(self, ref: Referee, piece: Piece, foe: Piece) -> None:
        _in_combat(ref, piece, foe)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if ready(ref, "combat"):
            _in_combat(ref, piece, *ref.foes(piece))

    def spell_declared(self, ref: Referee, piece: Piece, spell: str) -> None:
        for use in ready(ref, "casting"):
            if use.piece.side != piece.side and not _left_on(use, piece):
                react(use, f"as {piece} casts", piece)
                if _left_on(use, piece):
                    others = [tag for tag in ref[use.piece.id].tags if not tag.startswith(MAY_MAKE)]
                    ref.change(use.piece.id, tags=(*others, f"{MAY_MAKE}Scroll of {spell}"))

    def breaks_fall(self, ref: Referee, piece: Piece) -> bool:
        for use in ready(ref, "fall"):
            if use.piece.side == piece.side and not _left_on(use, piece):
                react(use, f"as {piece} falls", piece)
                if effect := _left_on(use, piece):
                    effects.end(ref, piece, effect)
                    return True
        return False

    def diverts(self, use: Use, marks: list[Mark], roll: int) -> list[Mark]:
        ref = use.ref
        if not (isinstance(use.source, Spell) and deeds.shoots(use.magic) and ready(ref, "shot")):
            return marks
        marks = list(marks)
        for place, mark in enumerate(tuple(marks)):
            marks[place] = _deflected(use, mark, roll, [each.figure.id for each in marks])
        return [mark._replace(figure=ref.felt(ref[mark.figure.id])) for mark in marks]


def _left_on(use: Use, piece: Piece) -> Effect | None:
    """The lasting effect of a spell, if a figure is under it."""
    return next((each for each in use.ref[piece.id].figure.effects if each.lasting.id == use.source.id), None)


def _deflected(shot: Use, mark: Mark, roll: int, struck: list[str]) -> Mark:
    ref = shot.ref
    for use in [each for each in ready(ref, "shot") if each.piece.id == mark.figure.id and not mark.is_user]:
        piece = use.piece
        near = [each for each in ref.others(piece) if looking.apart(piece, each) <= aiming.reach(shot)]
        seen = [each for each in near if looking.picks_out(ref, piece, each)]
        seen.sort(key=lambda each: (each.side == piece.side, each.id != shot.piece.id))
        if not (others := tuple([each.id for each in seen if each.id not in struck])):
            continue
        react(use, f"against {shot.source}")
        if effect := _left_on(use, piece):
            effects.end(ref, piece, effect)
            if effect.casting_roll > roll:
                target = ref[str(ref.ask(piece, "deflect", f"turn {shot.source} on whom?", others))]
                ref.tell(piece, f"turns {shot.source} on {target}")
                return aiming.mark(shot, target, piece.body)
            ref.tell(piece, f"does not beat its Casting Roll of {roll}")
    return mark


def _meet(use: Use, piece: Piece) -> bool:
    """Whether the figure that came near was hurt, which stops it."""
    health = use.ref[piece.id].figure.health
    react(use, f"as {piece} comes near", piece)
    return use.ref[piece.id].figure.health < health


def _in_combat(ref: Referee, *pieces: Piece) -> None:
    for use in ready(ref, "combat"):
        if (
            any(each.id == use.piece.id for each in pieces)
            and ref.playing(use.piece.id)
            and ref.foes(ref[use.piece.id])
        ):
            react(use, "in combat")


def _check_moment(use: Use) -> None:
    """`react` takes the moment off a spell once it has come."""
    if use.magic.table.reaction:
        raise use.refusal(f"{use.source} is a reaction, and is offered as a decision when its moment comes")


def _lash(use: Use, done: Done) -> None:
    for move in done.consequences:
        if move.kind == "move" and use.ref.playing(move.who.id):
            activations.finish(use.ref, use.ref[move.who.id])
    knock_back(use, done)


def _dazzle(use: Use, done: Done) -> None:
    """A foe that is active is held to one action now. If no foe resisted, the caster may slip away."""
    ref, caster = use.ref, use.ref[use.piece.id]
    dazzled = [each.who.id for each in done.consequences if each.kind == "activate"]
    for id in dazzled:
        if activation := activations.of(ref, ref[id]):
            activations.change(ref, ref[id], actions=min(activation.actions, max(1 - activation.taken, 0)))
    free = ref.playing(caster.id) and Flag.ROOTED not in ref.kit(caster).flags
    if free and all(each.id in dazzled for each in ref.foes(caster)):
        places = [at for at in grid(ref, caster, use.inches or 0.0) if _is_clear(ref, caster, at)]
        places.sort(key=lambda at: -from_enemies(ref, caster, at))
        if (at := choose_place(ref, caster, "slip away to where?", [*places, caster.at])) != caster.at:
            ref.tell(placing.place(ref, caster, at), f"moves to {at}", "move")
            placing.came_to_rest(ref, caster.id, "push")


def _is_clear(ref: Referee, piece: Piece, at: Point) -> bool:
    """Whether a figure can walk straight there, and be in combat with nobody."""
    end = space.slide(ref.table, piece.body, looking.heading(piece.at, at), dist(piece.at, at), over=space.STEP)
    apart = all(looking.apart(piece.body._replace(at=at), each) > TOUCHING for each in ref.enemies(piece))
    reached = dist(placing.short_of_barriers(ref, piece, end), at) <= space.STEP
    return apart and reached and placing.can_stand(ref, piece, at)


PLAYS = {
    "react": Play(check=_check_moment),
    "lash": Play(_lash, _check_moment),
    "dazzle": Play(_dazzle, _check_moment),
}

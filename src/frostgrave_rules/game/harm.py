"""Takes what resolvers make of figures back onto the table, and removes those that fall."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from frostgrave_rules.game import looking
from frostgrave_rules.game.kits import situated
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import COLOURS, Fate, Piece, Token
from frostgrave_rules.model.clauses import Fact, Flag, Quantity
from frostgrave_rules.model.figures import NOWHERE, Figure, FigureKind
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.creatures import CreatureFlag, CreatureQuantity
from frostgrave_rules.model.words.shots import ShotFact
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import Sight, unmanned
from frostgrave_rules.resolve.changes import Change, suffer
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.hazards import harmed
from frostgrave_rules.resolve.stat_rolls import Tested, take, test_of
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Body, Point

BROUGHT_LOW = "brought low"
"""The tag of a figure that has been down to 1 Health, and so will lose a frail effect after the game."""
AFFLICTED = "afflicted: "
"""With the name of a condition, the tag of a figure that will have it after the game."""
OWN_REWARD = "own reward"
"""The tag of a creature for which a scenario gives experience in place of the usual."""
ENCOUNTERED = "Random Encounter"
"""The source of a figure that one brought. Even a soldier then counts as a creature."""
_RIVAL_KILLS = {FigureKind.WIZARD: "wizard_kill", FigureKind.APPRENTICE: "apprentice_kill"}


def update(ref: Referee, figure: Figure, by: Piece | None = None) -> None:
    """Put a changed figure back. `by` is who did it, for experience and bounties."""
    update_all(ref, [(figure, by)])


def update_all(ref: Referee, changed: Iterable[tuple[Figure, Piece | None]]) -> None:
    """All are put back before anything follows, or what follows from one would be written over by the next."""
    put = []
    for figure, by in changed:
        before, figure = ref[figure.id], situated(figure, NOWHERE)
        if figure is not before.figure and figure != before.figure:
            put.append((before, ref.change(figure.id, figure=figure).figure, by))
    for before, figure, by in put:
        if ref.playing(figure.id):
            _follow(ref, before, figure, by)


def _follow(ref: Referee, before: Piece, figure: Figure, by: Piece | None) -> None:
    piece = ref[figure.id]
    if figure.effects != before.figure.effects:
        piece = _take_sides(ref, piece)
    for token in ref.carried_by(piece)[figure.treasure :]:
        let_go(ref, piece, token, piece.at)
    if figure.health < before.figure.health:
        if figure.health <= 1 and BROUGHT_LOW not in piece.tags and any(it.lasting.frail for it in figure.effects):
            ref.tag(piece.id, BROUGHT_LOW)
        ref.emit("damaged", ref[piece.id], by)
    if not figure.health:
        remove(ref, ref[piece.id], Fate.FALLEN, by)


def _take_sides(ref: Referee, piece: Piece) -> Piece:
    """A figure fights for whoever cast the latest control spell on it."""
    holds = [each for each in piece.figure.effects if each.lasting.controls and each.caster in ref.pieces]
    side = piece.owner if not holds else None if holds[-1].lasting.wild else ref[holds[-1].caster].owner
    return piece if side == piece.side else change_sides(ref, piece, side)


def afflict(ref: Referee, piece: Piece, condition: str) -> None:
    ref.tell(piece, f"will have {condition} after the game", "effect")
    ref.tag(piece.id, AFFLICTED + condition)


def change_sides(ref: Referee, piece: Piece, side: int | None) -> Piece:
    ref.tell(piece, "is now uncontrolled" if side is None else f"now fights for {COLOURS[side]}", "control")
    ref.activations = tuple([each for each in ref.activations if each.figure != piece.id])
    ref.followers = tuple([id for id in ref.followers if id != piece.id])  # it began the phase near another's leader
    return ref.change(piece.id, side=side)


def drop_treasure(ref: Referee, piece: Piece) -> list[Token]:
    tokens = ref.carried_by(piece)
    update(ref, evolve(ref[piece.id].figure, treasure=0))
    return tokens


def let_go(ref: Referee, piece: Piece, token: Token, at: Point) -> None:
    """A carried token comes to rest at or below a point. The figure's own count is not changed."""
    ref.change_token(token.id, carrier="", at=resting_place(ref, at))
    ref.tell(piece, f"drops {token.id}", "treasure")
    ref.emit("dropped", ref[piece.id], token)


def resting_place(ref: Referee, at: Point) -> Point:
    """Where something let go of ends up: a place that a figure can stand in, so that no token is out of reach."""
    return space.landing(ref.table, Body(at, 0.5, 1.25))


def remove(ref: Referee, piece: Piece, fate: Fate, by: Piece | None = None) -> None:
    """Take a figure off the table. Whatever treasure it still has stays where it was."""
    if not ref.playing(piece.id):
        return
    bounty = ref.kit(piece).plus(0, Quantity.BOUNTY)
    fate = Fate.VANISHED if ref.rules.books and _is_to_vanish(ref, piece) else fate
    piece = ref.change(piece.id, fate=fate)
    for token in ref.carried_by(piece):
        let_go(ref, piece, token, piece.at)
    ref.activations = tuple([each for each in ref.activations if each.figure != piece.id])
    if fate is Fate.FALLEN and by and by.side is not None:
        if bounty:
            ref.award(by.side, f"the bounty on {piece}", gold=bounty)
        if _is_worth_experience(ref, piece, by.side):
            ref.feat(by.side, "kill", piece.id)
        if by.figure.type.kind is FigureKind.WIZARD and piece.member and piece.owner != by.owner:
            ref.feat(by.side, _RIVAL_KILLS.get(piece.figure.type.kind, "soldier_kill"), piece.id)
    ref.emit("removed", ref[piece.id], by)


def _is_to_vanish(ref: Referee, piece: Piece) -> bool:
    """Whether a trigger has done away with it, so that nobody has killed it."""
    return any(isinstance(it, Consequence) and (it.kind, it.who.id) == ("vanish", piece.id) for it in ref.chance.log)


def _is_worth_experience(ref: Referee, victim: Piece, player: int) -> bool:
    ours = victim.summoner in ref.pieces and ref[victim.summoner].owner == player
    wild = victim.side is None and (victim.figure.type.kind == "creature" or victim.source == ENCOUNTERED)
    prized = OWN_REWARD in victim.tags or victim.figure.type.name in ref.scenario.prizes
    kit = ref.kit(victim)
    return wild and not (ours or prized or CreatureFlag.WORTHLESS in kit.flags or kit.plus(0, CreatureQuantity.WORTH))


def change(ref: Referee, piece: Piece, change: Change, by: Piece | None = None) -> None:
    update(ref, suffer(ref.chance, ref.who(piece), ref.felt(ref[piece.id]), change, ref.rules), by)


def slay(ref: Referee, piece: Piece, by: Piece | None = None) -> None:
    change(ref, piece, Change(damage=ref[piece.id].figure.health), by)


def hurt(
    ref: Referee, piece: Piece, damage: int, source: str, facts: Iterable[str] = (Fact.HAZARD,), by: Piece | None = None
) -> None:
    """Damage that comes with no attack roll."""
    change(
        ref, piece, harmed(ref.chance, ref.rules, ref.who(piece), ref.felt(ref[piece.id]), source, damage, facts), by
    )


def blast(ref: Referee, piece: Piece, amount: int, source: str, facts: Iterable[str], by: Piece | None = None) -> None:
    """Damage that is printed with a plus, and so may be meant as an attack."""
    if ref.rules.options.blasts_are_attacks:
        attack(ref, piece, amount, source, facts, by=by)
    else:
        hurt(ref, piece, amount, source, facts, by)


def attack(
    ref: Referee,
    piece: Piece,
    bonus: int,
    source: str,
    facts: Iterable[str] = (),
    *,
    origin: Point | Body | None = None,
    by: Piece | None = None,
) -> None:
    """An attack by something that is no figure, such as a rune. A shot from `origin` meets cover."""
    piece, facts = ref[piece.id], (*facts, *[ShotFact.BY_FIGURE] * bool(by))
    for hooks in ref.hooked("deflects") if Fact.SHOT in facts else ():
        piece = hooks.deflects(ref, piece, facts, by)
    sight = Sight() if origin is None else looking.line_of_fire(ref, origin, piece)
    contest = unmanned(ref.who(source), bonus, facts, ref.who(piece), ref.kit(piece).view.sheet, sight)
    change(ref, piece, contests.play(ref.chance, contest).defender, by)


def attack_each(
    ref: Referee, pieces: Iterable[Piece], bonus: int, source: str, facts: Iterable[str], **more: Any
) -> None:
    """An attack on an area. What befalls one figure can take a later one off the table."""
    for piece in list(pieces):
        if ref.playing(piece.id) and Flag.UNTOUCHABLE not in ref.kit(piece).flags:
            attack(ref, piece, bonus, source, facts, **more)


def test(
    ref: Referee, piece: Piece, stat: Stat, against: int, *facts: str, name: str = "", bonus: Iterable[Modifier] = ()
) -> Tested:
    """A Stat Roll on the table."""
    figure = ref.felt(ref[piece.id])
    tested = take(
        ref.chance, test_of(ref.rules, ref.who(piece), figure, stat, facts, situation=bonus, name=name), against
    )
    update(ref, tested.figure)
    return tested

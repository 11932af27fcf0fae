"""The lasting effects that are in play: finding them, giving them, ending them, and what follows from that."""

from collections.abc import Callable
from functools import lru_cache

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag, Quantity, Verb
from frostgrave_rules.model.effects import lay, lift
from frostgrave_rules.model.lasting import Effect, Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.resolve.changes import report

Borne = list[tuple[Piece, Effect]]


def in_play(ref: Referee) -> Borne:
    """Each effect with its bearer. What is on the whole table outlives the figure that it is kept on."""
    found: Borne | None = ref.memo.get("effects")
    if found is None:
        found = ref.memo["effects"] = [
            (piece, effect)
            for piece in ref.pieces.values()
            for effect in piece.figure.effects
            if piece.fate is Fate.PLAYING or effect.lasting.table_wide
        ]
    return found


def far_reaching(ref: Referee) -> Borne:
    """Those that work on more figures than their bearer."""
    found: Borne | None = ref.memo.get("far_reaching")
    if found is None:
        found = [each for each in in_play(ref) if each[1].lasting.table_wide or each[1].lasting.aura]
        ref.memo["far_reaching"] = found
    return found


def grants(lasting: Lasting, flag: str) -> bool:
    return any(clause.verb is Verb.FLAG and clause.to == flag for clause in lasting.clauses)


@lru_cache(maxsize=256)
def condition(name: str, rules: Ruleset) -> Lasting:
    """Kept, as the table is asked what it puts on a figure at every step."""
    return naming.condition(name, rules.content)


def give(ref: Referee, piece: Piece, effect: Effect) -> None:
    ref.tell(piece, f"now has {effect}", "effect")
    harm.update(ref, lay(ref[piece.id].figure, effect, ref.rules))


def put_under(ref: Referee, piece: Piece, name: str) -> None:
    give(ref, piece, new_effect(condition(name, ref.rules), USUAL_CASTING_ROLL))


def is_under(piece: Piece, name: str) -> bool:
    return any(each.name == name for each in piece.figure.effects)


def end(ref: Referee, piece: Piece, *effects: Effect) -> None:
    before = ref[piece.id].figure
    after = lift(before, effects, ref.rules)
    report(ref.chance, ref.who(piece), before, after)
    harm.update(ref, after)


def end_all(ref: Referee, piece: Piece, which: Callable[[Lasting], bool]) -> None:
    if ending := [effect for effect in ref[piece.id].figure.effects if which(effect.lasting)]:
        end(ref, piece, *ending)


def end_named(ref: Referee, piece: Piece, name: str) -> None:
    end_all(ref, piece, lambda lasting: lasting.name == name)


def end_granting(ref: Referee, piece: Piece, flag: str) -> None:
    end_all(ref, piece, lambda lasting: grants(lasting, flag))


def cast_by(ref: Referee, caster: Piece, lasting: Lasting) -> list[Piece]:
    """The figures on which a caster keeps an effect."""
    return [each for each, effect in in_play(ref) if effect.caster == caster.id and effect.lasting.id == lasting.id]


def reveal(ref: Referee) -> None:
    for seer, effect in far_reaching(ref):
        for piece in ref.on_table if effect.lasting.reveals else ():
            spared = piece.side == seer.side and ref.rules.options.true_sight_spares_friends
            if piece.figure.effects and not spared and looking.apart(seer, piece) <= (effect.lasting.aura or 0):
                end_granting(ref, piece, Flag.UNSEEN)
                if Flag.ILLUSION in ref.kit(ref[piece.id]).flags:
                    ref.tell(piece, "is seen to be an illusion")
                    harm.remove(ref, piece, Fate.VANISHED)


def shed_treasure(ref: Referee) -> None:
    """A figure lets go of any treasure that it is no longer able to carry."""
    for piece in [piece for piece in ref.on_table if piece.figure.treasure > 1]:
        most = ref.kit(piece).plus(1, Quantity.TREASURES)
        harm.update(ref, evolve(piece.figure, treasure=min(piece.figure.treasure, most)))

"""Magic that gives actions and activations, and what it costs to cast a spell turn after turn."""

from itertools import count

from attrs import evolve

from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.state import Extra, Phase
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.resolve.changes import Change

STORED_NOW = "stored an action"
_LATER = {Phase.WIZARD: (Phase.APPRENTICE, Phase.SOLDIER), Phase.APPRENTICE: (Phase.SOLDIER,)}


def _tag(use: Use, turn: int) -> str:
    return f"cast {use.kind} in turn {turn}"


def _streak(use: Use) -> int:
    """In how many turns in a row, up to the last one, the spell was cast."""
    return next(turns for turns in count() if _tag(use, use.ref.turn - turns - 1) not in use.piece.tags)


def strained(use: Use, caster: Figure) -> Figure:
    """The caster with any penalty for casting this spell again."""
    penalties = use.magic.table.streak_penalty
    if not penalties or not (turns := _streak(use)):
        return caster
    clause = Clause(verb=Verb.ADD, to=Quantity.ROLL, amount=penalties[:turns][-1], when=(Fact.CASTING,))
    strain = Entry(id=use.source.id, name="for casting it turn after turn", book=use.source.book, clauses=(clause,))
    return evolve(caster, situation=evolve(caster.situation, entries=(*caster.situation.entries, strain)))


def keep_streak(use: Use) -> None:
    ref, table, tag = use.ref, use.magic.table, _tag(use, use.ref.turn)
    if (table.streak_penalty or table.streak_damage) and tag not in use.piece.tags:
        piece = ref.tag(use.piece.id, tag)
        if table.streak_damage and _streak(use):
            ref.tell(piece, f"takes {table.streak_damage} damage for casting {use.source} in successive turns")
            harm.change(ref, piece, Change(damage=table.streak_damage))


def _check_hurry(use: Use) -> None:
    if use.subject.activated or any(each.figure == use.subject.id and each.last for each in use.ref.extras):
        raise use.refusal(f"{use.subject} has already activated in this turn, or is about to")


def _hurry(use: Use, done: Done) -> None:
    if left_to_table(done, "activate"):
        use.ref.tell(use.subject, "will activate at the end of this phase")
        use.ref.extras += (Extra(figure=use.subject.id, phase=use.ref.phase, last=True, effect=use.source.id),)


def _walk_time(use: Use, done: Done) -> None:
    for phase in _LATER.get(use.ref.phase, ()) if left_to_table(done, "activate") else ():
        if (extra := Extra(figure=use.piece.id, phase=phase, actions=1, effect=use.source.id)) not in use.ref.extras:
            use.ref.tell(use.piece, f"will take an action in the {phase} phase")
            use.ref.extras += (extra,)


def _activate_again(use: Use, done: Done) -> None:
    extra = Extra(figure=use.piece.id, phase=Phase.SOLDIER, effect=use.source.id)
    if left_to_table(done, "activate") and use.ref.phase in _LATER and extra not in use.ref.extras:
        use.ref.tell(use.piece, "will activate again in the Soldier phase")
        use.ref.extras += (extra,)


def _store(use: Use, done: Done) -> None:
    if activation := activations.of(use.ref, use.piece):
        activations.spend(use.ref, use.piece, Cost.EITHER, tags=(*activation.tags, STORED_NOW))


PLAYS = {
    "hurry": Play(_hurry, _check_hurry),
    "walk_time": Play(_walk_time),
    "second_activation": Play(_activate_again),
    "store": Play(_store),
}

"""Arms and fittings whose rules depend on who is near, or on the passing of turns."""

from collections.abc import Iterable

from frostgrave_rules.game import activations, combat, harm, looking
from frostgrave_rules.game.actions import Action, ActionKind, passes
from frostgrave_rules.game.extras.blows.sequels import extra_action
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.kits import kit_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Clause, Fact, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.words.blows import BlowFact, BlowFlag, BlowQuantity
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.events import Consequence

BLAST_RADIUS = 2
_BLAST = "parting_blast"
_ACCOMPANIED = Entry(
    id="table:accompanied", name="A friend nearby", book="", clauses=(Clause(verb=Verb.FLAG, to=BlowFlag.ACCOMPANIED),)
)


class Gear(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        for item in piece.figure.items:
            for clause in item.clauses:
                if clause.to == BlowQuantity.ALONE_BEYOND:
                    friends = [each for each in ref.others(piece) if each.side == piece.side]
                    return [_ACCOMPANIED] * any(looking.apart(piece, each) <= clause.amount for each in friends)
        return ()

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        foes = [each for each in ref.foes(piece) if looking.facing(ref, each, piece).flagged(BlowFlag.PROVOKES)]
        if not foes:
            return False
        attack = Action(ActionKind.FIGHT, target=min(foes, key=lambda each: each.figure.health).id)
        if allowed := passes(combat.check_fight, ref, piece, attack):
            combat.fight(ref, piece, attack)
        return allowed

    def joined_combat(self, ref: Referee, piece: Piece, foe: Piece) -> None:
        activation, free = activations.of(ref, piece), ref.kit(piece).view.flagged(BlowFlag.FREE_ATTACK)
        if activation and free and BlowFlag.FREE_ATTACK not in activation.tags:
            activations.tag(ref, piece, BlowFlag.FREE_ATTACK.value)
            extra_action(ref, piece, free.source)

    def turn_ends(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.figure.effects]:
            if ref.playing(piece.id) and (left := ref.kit(ref[piece.id]).view.flagged(BlowFlag.EXPIRING)):
                last = ref[piece.id].figure.health if left.charges <= 1 else 0
                harm.change(ref, piece, Change(damage=last, spent=((left.handle, 1),)))

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is not Fate.FALLEN:
            return
        # The action that felled it has still to put its other figures back, so the blast waits for that.
        who, text = ref.who(piece), "bursts"
        for source, bonus in kit_of(piece.figure, ref.rules).view.added(BlowQuantity.PARTING_BLAST):
            ref.chance.note(Consequence(kind=_BLAST, who=who, by=who, source=source, text=text, what=str(bonus)))

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind != _BLAST:
            return
        for each in [each for each in ref.on_table if looking.apart(ref[consequence.who.id], each) <= BLAST_RADIUS]:
            if ref.playing(each.id):
                harm.blast(ref, each, int(consequence.what), consequence.source, (Fact.MAGIC, BlowFact.AREA))

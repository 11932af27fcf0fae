"""Magic that a figure's own body supplies: to itself each game or turn, or to a friend who is casting."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.clauses import Clause, Fact, Offer, Verb
from frostgrave_rules.model.effects import lay, lift
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.lasting import Effect, Lasting
from frostgrave_rules.model.magic import KnownSpell
from frostgrave_rules.model.sheets import Active
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.resolve import mutating
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.warbands import limits
from frostgrave_rules.warbands.carrying import item_problems

_OFFERS = {CastingQuantity.LENDS: Offer.BONUS_AFTER, CastingQuantity.LENDS_POWER: Offer.POWER}


class Wellsprings(Hooks):
    def game_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.figure.mutations]:
            for _ in range(ref.kit(piece).plus(0, CastingQuantity.RANDOM_SPELLS)):
                _learn(ref, ref[piece.id])
            figure = mutating.tattooed(ref[piece.id].figure, partial(ref.pick, piece), ref.rules)
            for word in figure.effects[len(piece.figure.effects) :]:
                ref.tell(piece, f"has {word}", "effect")
            _stock(ref, ref.change(piece.id, figure=figure))

    def spell_landed(self, ref: Referee, use: Use, targets: list[Piece]) -> None:
        for deed in [each for each in use.magic.deeds if each.do == "sap"]:
            harm.afflict(ref, ref[use.piece.id], deed.what)

    def turn_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.figure.mutations]:
            for item in [it for it in piece.figure.carried if has_flag(it, CastingFlag.RECHARGES_EACH_TURN)]:
                full = evolve(item, charges=naming.item(item.id, ref.rules.content).charges)
                harm.update(ref, replacing(ref[piece.id].figure, item, full))

    def casting_begins(self, ref: Referee, piece: Piece) -> None:
        """A loan is an effect for the length of the roll, so that the resolver offers it like any other."""
        for _, _, loan in _loans(ref, piece):
            ref.change(piece.id, figure=lay(ref[piece.id].figure, loan, ref.rules))

    def casting_ends(self, ref: Referee, piece: Piece) -> None:
        for lender, active, loan in _loans(ref, piece):
            if loan in ref[piece.id].figure.effects:
                ref.change(piece.id, figure=lift(ref[piece.id].figure, [loan], ref.rules))
            else:
                harm.change(ref, ref[lender.id], Change(spent=((active.handle, 1),)))

    def exchanged(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        """A hold that a blow has laid takes the place of the last, where a caster may keep only one."""
        for piece, foe in ((attacker, defender), (defender, attacker)):
            for effect in ref[foe.id].figure.effects:
                if effect.lasting.one_each and effect.caster == piece.id and effect not in foe.figure.effects:
                    for other, held in effects.in_play(ref):
                        if other.id != foe.id and (held.caster, held.lasting) == (piece.id, effect.lasting):
                            effects.end(ref, other, held)


def _stock(ref: Referee, piece: Piece) -> None:
    """What would take up an item slot is brought if one is free."""
    parts = [each for each in piece.figure.carried if has_flag(each, MutationFlag.NEEDS_SLOT)]
    member = evolve(piece.figure, id=piece.member)
    for taken, part in enumerate(parts, 1):
        more = 0 if piece.owner is None else limits.more_slots(ref.warbands[piece.owner], member, ref.rules)
        if any(each.kind == "too_many_items" for each in item_problems(piece.figure, ref.rules, more - taken)):
            ref.tell(piece, f"has no item slot to spare for {part}")
            harm.update(ref, replacing(ref[piece.id].figure, part, evolve(part, charges=0)))


def _learn(ref: Referee, piece: Piece) -> None:
    """One of the core book's that is of use in a game, and that it cannot cast already."""
    had = {each.spell.id for each in piece.figure.castable}
    if spells := [each for each in mutating.rollable_spells(ref.rules) if each.id not in had]:
        spell = ref.draw(piece, "roll for a spell", spells)
        ref.tell(piece, f"can cast {spell} in this game")
        known = KnownSpell(spell=spell, casting_number=spell.casting_number)
        ref.change(piece.id, figure=evolve(piece.figure, spells=(*piece.figure.spells, known)))


def _loans(ref: Referee, caster: Piece) -> Iterator[tuple[Piece, Active, Effect]]:
    for friend in [each for each in ref.others(caster) if each.figure.mutations and each.side == caster.side]:
        view = ref.kit(friend).view
        for quantity, offer in _OFFERS.items():
            for active in [each for each in view.find(quantity) if each.charges]:
                if looking.apart(friend, caster) <= (active.clause.limit or 0) + TOUCHING:
                    yield friend, active, _loan(friend, active, offer)


def _loan(lender: Piece, active: Active, offer: Offer) -> Effect:
    clause = Clause(verb=Verb.OFFER, to=offer.value, amount=active.amount, when=(Fact.CASTING,))
    id, name = f"loan:{lender.id} {active.handle}", f"{lender}'s {active.source}"
    lasting = Lasting(id=id, name=name, book="", origin="condition", magic=False, charges=1, clauses=(clause,))
    return new_effect(lasting, USUAL_CASTING_ROLL)

"""What the core rules ask about a figure's abilities from the supplements."""

from attrs import evolve

from frostgrave_rules.game.kits import interned
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.sheets import Active
from frostgrave_rules.model.words.table import TableFlag


def ready(ref: Referee, piece: Piece, word: str, foe: Piece | None = None) -> Active | None:
    """A figure's clause about a word that holds, perhaps towards a foe, and is not out of charges."""
    view = ref.kit(piece).view
    if word not in view.sheet.clauses:
        return None
    view = view.sheet.view(*ref.kit(foe).view.sheet.as_foe) if foe else view
    return next((each for each in view.find(word) if not each.owner or each.owner.charges != 0), None)


def spend(ref: Referee, piece: Piece, active: Active) -> None:
    ref.tell(piece, f"uses {active.source}", "item_used")
    if isinstance(item := active.owner, Item) and item.charges:
        ref.change(piece.id, figure=replacing(ref[piece.id].figure, item, evolve(item, charges=item.charges - 1)))


def offer(ref: Referee, piece: Piece, active: Active | None, purpose: str, *, advice: bool = True) -> bool:
    """Ask whether a figure uses an ability, if it has it, and spend it if so."""
    if active is None or piece.side is None:
        return False
    question = f"use {active.source} {purpose}?"
    if taken := bool(ref.ask(piece, "use", question, (False, True), advice=advice, source=active.source)):
        spend(ref, piece, active)
    return taken


def ignores(ref: Referee, creature: Piece, piece: Piece) -> bool:
    return creature.side is None and ready(ref, piece, TableFlag.IGNORED, creature) is not None


def lets_pass(ref: Referee, enemy: Piece, piece: Piece) -> bool:
    """Whether an ability keeps an enemy from forcing combat on a figure."""
    return bool(ref.rules.books) and (TableFlag.UNFORCED in ref.kit(piece).flags or ignores(ref, enemy, piece))


def stands_firm(ref: Referee, piece: Piece) -> bool:
    return offer(ref, piece, ready(ref, ref[piece.id], TableFlag.STANDS_FIRM), "not to be pushed")


def rerolls_direction(ref: Referee) -> bool:
    bearers = ref.on_table if ref.rules.books else ()
    word, purpose = TableFlag.REROLLS_DIRECTION, "to roll that direction again"
    return any(offer(ref, each, ready(ref, each, word), purpose, advice=False) for each in bearers)


def armed(ref: Referee, piece: Piece) -> Piece:
    """A figure that is about to fight, with the weapon that it chooses."""
    if TableFlag.CHOOSES_WEAPON not in ref.kit(piece).flags:
        return piece
    weapons = {each.name: each.id for each in (piece.figure.weapon, *piece.figure.of_kind(ItemKind.MELEE))}
    if len(weapons) < 2:
        return piece
    chosen = ref.choose(piece, "weapon", "fight with which weapon?", weapons)
    return ref.change(piece.id, figure=interned(evolve(piece.figure, in_hand=chosen)))

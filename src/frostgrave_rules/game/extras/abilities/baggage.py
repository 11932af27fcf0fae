"""What figures bring with them, and hand to each other."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.catalog import building
from frostgrave_rules.game import activations, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import replacing, with_best_weapon
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve import using
from frostgrave_rules.warbands import carrying

REACH = 1.0


def _with(figure: Figure, item: Item) -> Figure:
    return with_best_weapon(evolve(figure, items=(*figure.items, item)))


def _hand_over(ref: Referee, giver: Piece, taker: Piece, item: Item) -> None:
    harm.update(ref, with_best_weapon(replacing(ref[giver.id].figure, item, None)))
    harm.update(ref, _with(ref[taker.id].figure, item))


def _handings(ref: Referee, piece: Piece) -> Iterator[tuple[Action, Piece, Piece, Item]]:
    """Each with who gives, who takes, and what."""
    for friend in ref.others(piece):
        if friend.member and friend.side == piece.side and looking.apart(piece, friend) <= REACH + TOUCHING:
            for verb, giver, taker in (("give", piece, friend), ("take", friend, piece)) * (not ref.foes(friend)):
                for item in dict.fromkeys(giver.figure.items):
                    if not has_flag(item, TableFlag.TACK) and _can_carry(ref, taker.figure, item):
                        action = Action(ActionKind.SPECIAL, figure=piece.id, what=f"{verb} {item}", target=friend.id)
                        yield action, giver, taker, item


def _can_carry(ref: Referee, figure: Figure, item: Item) -> bool:
    before, after = [list(carrying.item_problems(each, ref.rules)) for each in (figure, _with(figure, item))]
    return all(each in before for each in after)


def _compared(ref: Referee, piece: Piece, player: int) -> tuple[list[Item], list[Item]]:
    """The items that a member came with and lacks, and those that it has gained."""
    came_with = [item for each in ref.warbands[player].fielded if each.id == piece.member for item in each.items]
    lacks, gained = [], list(piece.figure.items)
    for item in came_with:
        if kept := next((each for each in gained if each.handle == item.handle), None):
            gained.remove(kept)
        else:
            lacks.append(item)
    return lacks, gained


class Baggage(Hooks):
    def turn_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            for item in piece.figure.carried:
                if item.use and item.charges and has_flag(item, TableFlag.USED_AT_START):
                    harm.update(ref, using.after_use(ref[piece.id].figure, item))
                    under = [item.use.table.under] if item.use.table.under else []
                    pet = building.figure(item.use.deeds[0].what, effects=under, permanent=False, rules=ref.rules)
                    placing.arrive(ref, pet, piece.at, side=piece.side, summoner=piece.id, source=item.key)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if TableFlag.PASSES_ITEMS in ref.kit(piece).flags and not activations.refusal(ref, piece, Cost.ACTION):
            yield from dict.fromkeys(each[0] for each in _handings(ref, piece))

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        wanted = action.what, action.target
        _, giver, taker, item = next(it for it in _handings(ref, piece) if (it[0].what, it[0].target) == wanted)
        activations.spend(ref, piece, Cost.ACTION)
        ref.tell(giver, f"hands {item} to {taker}", "action")
        _hand_over(ref, giver, taker, item)

    def game_ends(self, ref: Referee) -> None:
        """What was handed over goes back, so that the report does not take it for used up."""
        for player in range(len(ref.warbands)):
            members = [each for each in ref.pieces.values() if each.member and each.owner == player]
            for piece in members:
                for lacked in _compared(ref, ref[piece.id], player)[0]:
                    spare = ((each, item) for each in members for item in _compared(ref, ref[each.id], player)[1])
                    if found := next((each for each in spare if each[1].handle == lacked.handle), None):
                        _hand_over(ref, found[0], piece, found[1])

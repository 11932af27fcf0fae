"""Items that work from the vault, resources that reward a game, and a pact's prayers."""

from collections.abc import Iterable
from functools import lru_cache

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands.household import adds, says, working_in_vault
from frostgrave_rules.warbands.limits import facts_of

_PRAYED = "prayed"
_AT_PRAYER = Entry(
    id="", name="At prayer", book="", clauses=(Clause(verb=Verb.AT_MOST, to=Quantity.ACTIONS, amount=1),)
)


@lru_cache(maxsize=64)
def _in_vault(warband: Warband) -> list[Item]:
    return [item for item in working_in_vault(warband) if any(each.to == Quantity.ROLL for each in item.clauses)]


class Belongings(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        if not piece.member or piece.owner is None:
            return ()
        return [item for item in _in_vault(ref.warbands[piece.owner]) if item not in piece.figure.items]

    def game_ends(self, ref: Referee) -> None:
        known = {spell.name: spell for spell in ref.rules.content.spells}
        for feat in [each for each in ref.feats if each.kind == "cast" and each.what in known]:
            for feature in ref.warbands[feat.player].amenities:
                if reward := adds(feature, CampaignQuantity.CASTING_REWARD, set(facts_of(known[feat.what]))):
                    ref.award(feat.player, f"the {feature}", experience=reward)


def _prays(piece: Piece) -> Entry | None:
    traits = () if _PRAYED in piece.tags else piece.figure.traits
    return next((each for each in traits if says(each, CampaignFlag.PRAYS)), None)


class Prayers(Hooks):
    """The first activation of one who prays is a single action, which can only be a move."""

    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        return (_AT_PRAYER,) if _prays(piece) else ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if (vow := _prays(piece)) and action.kind not in (ActionKind.MOVE, ActionKind.WAIT):
            raise RuleViolation(vow.name, f"{piece} can only move in its first activation")

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if _prays(piece):
            ref.tag(piece.id, _PRAYED)

"""What follows a figure that has moved: the risk in an item that moved it."""

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.table import TableQuantity

_MAIMING = "Lost Fingers"


def _explode(ref: Referee, piece: Piece, item: Item) -> None:
    injury, figure = naming.injury(_MAIMING, ref.rules.content), replacing(piece.figure, item, None)
    ref.tell(piece, f"has its {item} explode, and suffers {injury}", "item_ruined")
    if figure.injuries.count(injury) < injury.most:
        figure = evolve(figure, injuries=(*figure.injuries, injury))
    ref.change(piece.id, figure=figure, tags=(*piece.tags, harm.AFFLICTED + injury.name))


class Burdens(Hooks):
    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for risk in list(ref.kit(piece).view.find(TableQuantity.EXPLODES_ON)) if how == "magic" else ():
            item, rolled = risk.owner, f"rolled for {risk.handle}"
            if isinstance(item, Item) and item.charges == 0 and rolled not in piece.tags:
                ref.tag(piece.id, rolled)
                if ref.roll(piece, f"roll for {item}") <= risk.amount:
                    _explode(ref, ref[piece.id], item)

"""An injury that comes in the middle of a game."""

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.bodies import BodyFlag


def _meets(figure: Figure, injury: Injury, flag: BodyFlag) -> bool:
    return any(it.to == flag and it.holds({f"foe:{injury.key}"}) for each in figure.mutations for it in each.clauses)


def injure(ref: Referee, piece: Piece) -> Injury | None:
    """Roll one that the figure can still suffer, if there is any. It lasts for this game alone."""
    figure, content = ref[piece.id].figure, ref.rules.content
    table = naming.roll_table("Permanent Injury", content)

    def injury_on(face: int) -> Injury:
        names = table.read(face)
        return naming.injury(names[0] if len(names) == 1 else ref.rules.options.injury_six, content)

    possible = {each for each in map(injury_on, range(1, 21)) if figure.injuries.count(each) < each.most}
    possible -= {each for each in possible if _meets(figure, each, BodyFlag.REROLLS_INJURY)}
    while possible:
        if (injury := injury_on(ref.roll(piece, "roll for the injury"))) in possible:
            if _meets(figure, injury, BodyFlag.SHEDS_INJURY):
                ref.tell(piece, f"would have {injury}, but for a mutation")
                return None
            ref.tell(piece, f"now has {injury}", "effect")
            hurt = evolve(figure, injuries=(*figure.injuries, injury))
            ref.change(piece.id, figure=evolve(hurt, health=min(hurt.health, starting_health(hurt, ref.rules))))
            return injury
    return None

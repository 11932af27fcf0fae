"""An aura that has a cue, and whom it reaches."""

from typing import NamedTuple

from frostgrave_rules.game import activations, auras, creatures, looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import Aura
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.creatures import CreatureFact


class Stir(NamedTuple):
    ref: Referee
    id: str
    source: str
    aura: Aura

    @property
    def bearer(self) -> Piece:
        return self.ref[self.id]

    @property
    def holds(self) -> bool:
        ref, bearer, aura = self.ref, self.bearer, self.aura
        if aura.then.below is not None and bearer.figure.health >= aura.then.below:
            return False
        if aura.then.down and starting_health(bearer.figure, ref.rules) - bearer.figure.health < aura.then.down:
            return False
        if aura.then.costs and bearer.figure.health <= aura.then.costs:
            return False
        return auras.holds(ref, bearer, aura, _facts(ref, bearer, (*aura.when, *aura.unless)))

    def reaches(self, piece: Piece) -> bool:
        return auras.reaches(self.ref, self.bearer, self.aura, piece)

    def reached(self) -> list[Piece]:
        ref, bearer = self.ref, self.bearer
        found = [each for each in ref.on_table if self.reaches(each) and not ref.kit(each).is_object]
        found.sort(key=lambda each: looking.apart(bearer, each))
        return sorted(found, key=lambda each: -_rank(ref, each)) if self.aura.then.ranked else found


def stirs_of(ref: Referee, piece: Piece, cue: Cue) -> list[Stir]:
    return [Stir(ref, piece.id, source, aura) for source, aura in ref.kit(piece).view.sheet.auras if aura.on is cue]


def all_stirs(ref: Referee, cue: Cue) -> list[Stir]:
    return [Stir(ref, bearer.id, source, aura) for bearer, source, aura in auras.borne(ref) if aura.on is cue]


def _rank(ref: Referee, piece: Piece) -> int:
    """A wizard's level; every apprentice comes after every wizard."""
    level = ref.warbands[piece.owner].level if piece.owner is not None else 0
    return level + {FigureKind.WIZARD: 2000, FigureKind.APPRENTICE: 1000}.get(piece.figure.type.kind, 0)


def _facts(ref: Referee, piece: Piece, asked: tuple[str, ...]) -> list[str]:
    activation = activations.of(ref, piece)
    facts = {
        CreatureFact.DEEP: ref.in_deep_water(piece),
        CreatureFact.ROOFED: CreatureFact.ROOFED in asked and looking.is_roofed(ref, piece),
        CreatureFact.ENGAGED: bool(ref.foes(piece)),
        CreatureFact.FIRST_ACTION: bool(activation and not activation.taken),
        CreatureFact.HAS_ACTIONS: bool(activation and activation.actions),
        CreatureFact.TWO_ACTIONS: bool(activation and activation.actions == 2),
        CreatureFact.HAS_CAST: bool(activation and activation.spells),
        CreatureFact.NO_PREY: CreatureFact.NO_PREY in asked and not creatures.prey(ref, piece),
    }
    return [fact for fact, true in facts.items() if true]

"""What figures' items and traits do to those around them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from attrs import fields

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import activations, engaging, harm, looking
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.kits import kit_of
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Aura, Entry
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.rules import Content
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.creatures import CreatureFact, CreatureQuantity
from frostgrave_rules.table import sight


def any_in(content: Content) -> bool:
    """Without any, a game need not look for them."""
    listed = [each for shelf in fields(Content) for each in getattr(content, shelf.name)]
    found = (isinstance(each, Entry) and each.auras for each in (*listed, *naming.lastings(content)))
    return bool(content.unread) or any(found)


class Auras(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        steady = [(bearer, aura) for bearer, _, aura in borne(ref) if aura.gives and aura.on is Cue.ALWAYS]
        names = [aura.gives for bearer, aura in steady if _works_on(ref, bearer, aura, piece)]
        return [_condition(name, ref.rules.content) for name in dict.fromkeys(names)]

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for bearer, source, aura in borne(ref):
            if aura.repels and _is_for(ref, bearer, aura, piece) and not _is_near(bearer, aura, piece):
                radius = (aura.radius or 0) + bearer.radius + piece.radius
                yield Tripwire(bearer.at, radius, partial(_is_repelled, ref, piece, bearer, source, aura.repels))


@lru_cache(maxsize=256)
def _condition(name: str, content: Content) -> Lasting:
    return naming.condition(name, content)


def borne(ref: Referee) -> list[tuple[Piece, str, Aura]]:
    """Each aura on the table, with its bearer and the name of its source."""
    found: list[tuple[Piece, str, Aura]] | None = ref.memo.get("auras")
    if found is None:
        sheets = [(each, kit_of(each.figure, ref.rules).view.sheet) for each in ref.on_table]
        found = ref.memo["auras"] = [(each, *aura) for each, sheet in sheets for aura in sheet.auras]
    return found


def _works_on(ref: Referee, bearer: Piece, aura: Aura, piece: Piece) -> bool:
    if aura.to_bearer:
        reached = bearer.id == piece.id and any(reaches(ref, bearer, aura, each) for each in ref.on_table)
    else:
        reached = reaches(ref, bearer, aura, piece)
    return reached and holds(ref, bearer, aura)


def holds(ref: Referee, bearer: Piece, aura: Aura, more: Iterable[str] = ()) -> bool:
    """Whether an aura's conditions on its bearer are met, given some `more` facts."""
    if aura.turns and (ref.turn < aura.turns[0] or ref.turn > max(aura.turns[1:], default=ref.turn)):
        return False
    if not (aura.when or aura.unless):
        return True
    facts = {*kit_of(bearer.figure, ref.rules).view.facts, *more}
    if bearer.figure.health < starting_health(bearer.figure, ref.rules):
        facts.add(CreatureFact.HURT)
    if activations.is_water(ref, bearer.at):
        facts.add(CreatureFact.WADING)
    if CreatureFact.GLOOMY in aura.when + aura.unless and looking.is_in_gloom(ref, bearer):
        facts.add(CreatureFact.GLOOMY)
    return facts.issuperset(aura.when) and facts.isdisjoint(aura.unless)


def reaches(ref: Referee, bearer: Piece, aura: Aura, piece: Piece) -> bool:
    if not (_is_for(ref, bearer, aura, piece) and _is_near(bearer, aura, piece)):
        return False
    return not aura.in_sight or bearer.id == piece.id or sight.sees(ref.table, piece.body, bearer.body)


def _is_for(ref: Referee, bearer: Piece, aura: Aura, piece: Piece) -> bool:
    if bearer.id == piece.id and not aura.bearer:
        return False
    if aura.reaches == "combat":
        if all(each.id != piece.id for each in looking.combat_of(ref, bearer)):
            return False
    elif aura.reaches != "everyone" and (aura.reaches == "friends") != ref.allied(bearer, piece):
        return False
    facts = kit_of(piece.figure, ref.rules).view.facts
    fits = all(not any_of or not facts.isdisjoint(any_of) for any_of in (aura.only, aura.only_too))
    return fits and facts.isdisjoint(aura.spares) and not any(_is_immune(ref, piece, each) for each in aura.spares)


def _is_immune(ref: Referee, piece: Piece, spared: str) -> bool:
    """An aura that spares a `spell:` spares whoever is proof against that."""
    sheet = kit_of(piece.figure, ref.rules).view.sheet
    return spared.startswith("spell:") and bool(sheet.view(spared).flagged(Flag.SPELL_PROOF))


def _is_near(bearer: Piece, aura: Aura, piece: Piece) -> bool:
    return aura.radius is None or looking.apart(bearer, piece) <= aura.radius + (-1e-6 if aura.repels else TOUCHING)


def _is_repelled(ref: Referee, piece: Piece, bearer: Piece, source: str, against: int) -> bool:
    passed = harm.test(ref, piece, Stat.WILL, against, name=f"Will Roll against {source}").passed
    if passed and any(each.source == source for each in ref.kit(bearer).view.find(CreatureQuantity.DREAD)):
        engaging.steel(ref, piece, bearer)
    return not passed

"""The Genie in the Bottle."""

from attrs import evolve

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, creatures, harm, looking, moving, placing
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import appear
from frostgrave_rules.game.scenarios._rewards import killer
from frostgrave_rules.game.siting import chosen, sides_of
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.resolve.aiming import pick_victim
from frostgrave_rules.table import routes

LAMP_FROM, CERTAIN_AT, APPEARS_WITHIN, LAMP_GOLD = 15, 5, 2.0, 250
BOLT, BOLT_RANGE, SATED_AT = 3, 24.0, 3
STATS = {"move": 7, "fight": 3, "shoot": 3, "armour": 13, "will": 5, "health": 14}
_GENIE, _LAMP, _KILL = "genie", "lamp", "has killed"


class Genie(Scenario):
    name = "The Genie in the Bottle"

    def set_up(self, ref: Referee) -> None:
        super().set_up(ref)
        ref.change_token(ref.tokens[-1].id, central=False)

    def is_rolled_for(self, token: Token) -> bool:
        return _LAMP not in token.tags

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        if token.touched or any(_LAMP in each.tags for each in ref.tokens):
            return
        if sum(each.touched for each in ref.tokens) >= CERTAIN_AT or ref.roll(piece, "roll for the lamp") >= LAMP_FROM:
            ref.change_token(token.id, tags=(*token.tags, _LAMP))
            ref.award(piece.side, "discovering the genie", experience=30)
            _release(ref, piece)

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        activation = activations.of(ref, piece)
        if _GENIE not in piece.tags or activation is None or ref.foes(piece):
            return False
        sated = piece.tags.count(_KILL) >= SATED_AT
        seen = [each for each in creatures.visible_members(ref, piece) if looking.apart(piece, each) <= BOLT_RANGE]
        if seen and (activation.moved or not sated):
            _shoot(ref, piece, seen[0])
        elif sated:
            _depart(ref, piece)
        return sated or bool(seen)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        ref.award(killer(piece, by, _GENIE), "killing the genie", experience=50)
        if by and _GENIE in by.tags and piece.owner is not None and not piece.figure.health:
            ref.tag(by.id, _KILL)

    def game_ends(self, ref: Referee) -> None:
        for token in ref.tokens:
            if _LAMP in token.tags:
                ref.award(token.secured_by, "selling the lamp", gold=LAMP_GOLD)


def _release(ref: Referee, finder: Piece) -> None:
    demon = figure("Major Demon", stats=STATS, traits=["Immune to Normal Weapons"], called="Genie", rules=ref.rules)
    if not ref.rules.options.genie_has_demon_traits:
        listed = tuple([trait for trait in demon.type.traits if trait.name == "Demon"])
        demon = evolve(demon, type=evolve(demon.type, traits=listed))
    genie = placing.new_piece(demon, finder.at, ref.rules)
    for gap in (APPEARS_WITHIN, APPEARS_WITHIN / 2, 0.0):
        places = {
            name: at
            for name, at in sides_of(ref, genie, finder.at, finder.radius + genie.radius + gap).items()
            if all(looking.apart(evolve(genie, at=at), other) > gap for other in ref.others(finder))
        }
        if places:
            break
    at = chosen(ref, finder, "place the genie on which side?", places)
    appear(ref, demon, at or finder.at, _GENIE, harm.OWN_REWARD)


def _shoot(ref: Referee, genie: Piece, target: Piece) -> None:
    ref.tell(genie, f"shoots at {target}", "action")
    activations.finish(ref, genie)
    combat = looking.combat_of(ref, target)
    struck = combat[pick_victim(ref.chance, ref.who(genie), [ref.who(each) for each in combat])]
    harm.attack(ref, struck, BOLT, str(genie), (Fact.SHOT, Fact.MAGIC, Fact.ELEMENTAL), origin=genie.body, by=genie)


def _depart(ref: Referee, genie: Piece) -> None:
    legs = routes.way_off(ref.table, gait_of(ref, genie), genie.at, moving.allowance(ref, genie))
    activations.spend(ref, genie, Cost.MOVE, moved=True)
    travel(ref, ref.change(genie.id, moves=genie.moves + 1), legs)


SCENARIO = Genie()

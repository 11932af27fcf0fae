"""The report that goes from a finished game to a campaign, and the tags and feats that it is read from."""

from collections import Counter
from collections.abc import Iterator

from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Scenario
from frostgrave_rules.game.state import COLOURS, Fate, Piece, State, Token
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.lasting import ARROW
from frostgrave_rules.model.reports import GameReport, ItemNote, Kill, WarbandReport
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.warbands.household import mentions

FELLED, HARVESTED = "felled", "harvested"
"""Feats of which `what` is the victim's id, a space, and the doer's."""
TRANSPORT_LOST = "transport_lost"
MAY_MAKE = "may make "
"""How a tag begins that goes on to name an item."""
KEPT = "kept"
"""The tag of a creature that stays for another game."""
PRIZE = "prize: "
"""With the name of an item, the tag of a token that is that item rather than a roll for treasure."""


def prize_in(token: Token) -> str:
    return next((tag.removeprefix(PRIZE) for tag in token.tags if tag.startswith(PRIZE)), "")


def report(state: State, scenario: Scenario) -> GameReport:
    assert state.outcome
    return GameReport(
        scenario=state.scenario,
        turns=state.turn,
        winner=state.outcome.winner,
        truncated=state.outcome.truncated,
        warbands=tuple(_report_for(state, scenario, player) for player in range(len(state.warbands))),
    )


def _report_for(state: State, scenario: Scenario, player: int) -> WarbandReport:
    warband = state.warbands[player]
    ours = {member_id(player, member.id): member for member in warband.fielded}
    pieces = [piece for piece in state.pieces if piece.id in ours]
    feats = Counter(feat.kind for feat in state.feats if feat.player == player)
    tokens = [token for token in state.tokens if token.secured_by == player]
    rivals = [each for seat, each in enumerate(state.warbands) if seat != player]
    return WarbandReport(
        treasure=len(tokens),
        central=sum(map(scenario.counts_as_central, tokens)),
        unrolled=sum(bool(prize_in(token)) or not scenario.is_rolled_for(token) for token in tokens),
        favoured=scenario.favoured_treasure,
        wizard_played=warband.wizard in warband.fielded,
        spells_cast=feats["cast"],
        harmful_failures=feats["harmful_failure"],
        creatures_killed=feats["kill"],
        soldiers_killed=feats["soldier_kill"],
        apprentices_killed=feats["apprentice_kill"],
        wizards_killed=feats["wizard_kill"],
        fallen=tuple(piece.member for piece in pieces if _is_casualty(piece) and piece.owner == player),
        brought_low=tuple(piece.member for piece in pieces if harm.BROUGHT_LOW in piece.tags),
        deserted=tuple(piece.member for piece in pieces if piece.owner != player),
        used=tuple(note for piece in pieces for note in _used(piece, ours[piece.id])),
        enchanted=tuple(note for piece in pieces for note in _enchanted(piece)),
        makings=tuple(note for piece in pieces for note in _makings(piece)),
        awards=tuple(feat.award for feat in state.feats if feat.player == player and feat.award),
        kills=tuple(_kills(state, player, FELLED, pieces)),
        harvests=tuple(_kills(state, player, HARVESTED, pieces)),
        transport_lost=TRANSPORT_LOST in feats,
        afflictions=tuple(_afflictions(pieces)),
        mended=tuple(note for piece in pieces for note in _mended(piece, ours[piece.id])),
        kept=tuple(each.figure.type.id for each in state.pieces if each.side == player and KEPT in each.tags),
        controlled=tuple(_controlled(state, player)) if state.rules.books else (),
        wizard_damage=_lasting_damage(state, pieces),
        rivals=tuple(it.name for it in rivals if it.wizard in it.fielded) if warband.haunts else (),
    )


def _is_casualty(piece: Piece) -> bool:
    return piece.fate is Fate.FALLEN or any(has_flag(it.lasting, FeatFlag.SPENT_LIFE) for it in piece.figure.effects)


def _lasting_damage(state: State, pieces: list[Piece]) -> int | None:
    for figure in (piece.figure for piece in pieces):
        if mentions(figure.type, CampaignQuantity.HEALING_PRICE):
            return max(starting_health(figure, state.rules) - figure.health, 0)
    return None


def _afflictions(pieces: list[Piece]) -> Iterator[tuple[str, str]]:
    for piece in pieces:
        tags = [tag for tag in piece.tags if tag.startswith(harm.AFFLICTED)]
        yield from ((piece.member, tag.removeprefix(harm.AFFLICTED)) for tag in tags)


def _mended(piece: Piece, before: Figure) -> Iterator[tuple[str, str]]:
    gone = Counter(before.injuries) - Counter(piece.figure.injuries)
    return ((piece.member, injury.name) for injury in gone.elements())


def _kills(state: State, player: int, kind: str, ours: list[Piece]) -> Iterator[Kill]:
    wild = {feat.what for feat in state.feats if feat.kind == "kill"}
    for feat in (each for each in state.feats if (each.player, each.kind) == (player, kind)):
        for victim in (each for each in state.pieces if feat.what.startswith(f"{each.id} ")):
            doers = [each.member for each in ours if feat.what == f"{victim.id} {each.id}"]
            yield from (Kill(figure=each, victim=victim.figure.type.id, wild=victim.id in wild) for each in doers)


def _controlled(state: State, player: int) -> Iterator[str]:
    for piece in state.pieces:
        if piece.side == player and not piece.member and piece.fate is not Fate.FALLEN:
            yield piece.figure.type.id


def _used(piece: Piece, before: Figure) -> Iterator[ItemNote]:
    left = list(piece.figure.items)
    for item in before.items:
        now = next((each for each in left if each.handle == item.handle), None)
        if now is None:
            yield ItemNote(figure=piece.member, item=item.name)
            continue
        left.remove(now)
        if not item.recharges and (spent := (item.charges or 0) - (now.charges or 0)):
            yield ItemNote(figure=piece.member, item=item.name, points=spent)


def _makings(piece: Piece) -> Iterator[ItemNote]:
    tagged = [tag.removeprefix(MAY_MAKE) for tag in piece.tags if tag.startswith(MAY_MAKE)]
    lasting = [each.lasting.makes for each in piece.figure.effects if each.lasting.makes]
    return (ItemNote(figure=piece.member, item=name) for name in (*tagged, *lasting))


def _enchanted(piece: Piece) -> Iterator[ItemNote]:
    figure = piece.figure
    for effect in figure.effects:
        if effect.lasting.embeds:
            held = [item for item in figure.carried if item.id == effect.on] or figure.of_kind(ItemKind.ARMOUR)
            yield from (ItemNote(figure=piece.member, item=item.name) for item in held[:1] if effect.on != ARROW)


def member_id(player: int, id: str) -> str:
    return f"{COLOURS[player].lower()}-{id}"

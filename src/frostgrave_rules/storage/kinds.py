"""What can be saved, under the names that files know it by. A name never changes, though its class may move."""

from importlib import import_module

from frostgrave_rules._names import shown, unknown
from frostgrave_rules.errors import BadArgument

# Classes are named, not imported, so that loading a figure never imports numpy.
KINDS = {
    "ruleset": "model.rules.Ruleset",
    "figure": "model.figures.Figure",
    "warband": "model.warbands.Warband",
    "problem": "warbands.problems.Problem",
    "absence": "model.warbands.Absence",
    "away": "model.warbands.Away",
    "companion": "model.warbands.Companion",
    "unknown": "model.warbands.Unknown",
    "stats": "model.stats.Stats",
    "stat": "model.stats.Stat",
    "effect": "model.lasting.Effect",
    "known_spell": "model.magic.KnownSpell",
    "figure_type": "model.figures.FigureType",
    "item": "model.items.Item",
    "spell": "model.magic.Spell",
    "lasting": "model.lasting.Lasting",
    "entry": "model.entries.Entry",
    "trait": "model.entries.Trait",
    "injury": "model.entries.Injury",
    "mutation": "model.mutations.Mutation",
    "school": "model.entries.School",
    "base_feature": "model.entries.BaseFeature",
    "critical": "model.criticals.Critical",
    "trophy": "model.trophies.Trophy",
    "status": "model.entries.Status",
    "who": "chance.dice.Who",
    "roll_request": "chance.dice.RollRequest",
    "decision": "chance.choices.Decision",
    "modifier": "model.gathering.Modifier",
    "cover": "resolve.aiming.Cover",
    "event": "resolve.events.Event",
    "consequence": "resolve.events.Consequence",
    "winner": "resolve.results.Winner",
    "affected": "resolve.results.Affected",
    "fight_result": "resolve.results.FightResult",
    "shot_result": "resolve.results.ShotResult",
    "cast_result": "resolve.results.CastResult",
    "use_result": "resolve.results.UseResult",
    "roll_result": "resolve.results.RollResult",
    "fall_result": "resolve.results.FallResult",
    "distribution": "chance.distribution.Distribution",
    "fight_odds": "odds.results.FightOdds",
    "duel_odds": "odds.results.DuelOdds",
    "shot_odds": "odds.results.ShotOdds",
    "cast_odds": "odds.results.CastOdds",
    "target_odds": "odds.results.TargetOdds",
    "volley_odds": "odds.results.VolleyOdds",
    "empowerment_odds": "odds.results.EmpowermentOdds",
    "matrix_odds": "odds.results.MatrixOdds",
    "point": "table.terrain.Point",
    "terrain": "table.terrain.Terrain",
    "table": "table.terrain.Table",
    "action_kind": "game.actions.ActionKind",
    "action": "game.actions.Action",
    "phase": "game.state.Phase",
    "piece": "game.state.Piece",
    "token": "game.state.Token",
    "marker": "game.state.Marker",
    "outcome": "game.state.Outcome",
    "state": "game.state.State",
    "paused": "game.pausing.Paused",
    "game_report": "model.reports.GameReport",
    "warband_report": "model.reports.WarbandReport",
    "ledger": "campaign.ledgers.Ledger",
    "line": "campaign.ledgers.Line",
    "treasure_odds": "campaign.worth.TreasureOdds",
    "step": "play.records.Step",
    "record": "play.records.Record",
    "match": "play.results.Match",
    "match_side": "play.results.Side",
    "average": "play.results.Average",
    "figure_survival": "play.results.Survival",
    "comparison": "play.results.Comparison",
    "campaign": "play.campaigning.Campaign",
    "career": "play.campaigning.Career",
    "prospects": "play.prospects.Prospects",
    "prospect": "play.prospects.Prospect",
    "failure": "play.jobs.Failure",
    "report": "interpret.checking.Report",
    "verdict": "interpret.checking.Verdict",
    "diff": "interpret.differences.Diff",
    "difference": "interpret.differences.Difference",
    "shift": "interpret.differences.Shift",
}
TUPLE = "tuple"
"""The kind of a plain tuple of any of them."""

_NAMES = {f"frostgrave_rules.{path}": name for name, path in KINDS.items()} | {"builtins.tuple": TUPLE}


def name_of(cls: type) -> str | None:
    return _NAMES.get(f"{cls.__module__}.{cls.__qualname__}")


def kind_of(value: object) -> str:
    if name := name_of(type(value)):
        return name
    raise BadArgument(f"{shown(value)} is of the type {type(value).__name__}, which is not a kind that can be saved")


def class_of(name: object) -> type:
    if name == TUPLE:
        return tuple
    if not isinstance(name, str) or name not in KINDS:
        raise unknown("kind", name if isinstance(name, str) else shown(name), KINDS)
    module, _, cls = KINDS[name].rpartition(".")
    found: type = getattr(import_module(f"frostgrave_rules.{module}"), cls)
    return found

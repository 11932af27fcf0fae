"""A whole game, as an immutable state machine: `start`, `legal_actions`, `apply`."""

from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.drawing import svg
from frostgrave_rules.game.machine import apply, legal_actions, report, route
from frostgrave_rules.game.pausing import ASK, Paused, attempt, resume
from frostgrave_rules.game.scenario_table import random_scenario
from frostgrave_rules.game.starting import start
from frostgrave_rules.game.state import Marker, Outcome, Phase, Piece, State, Token
from frostgrave_rules.model.reports import GameReport
from frostgrave_rules.table.ruins import ruins
from frostgrave_rules.table.terrain import Point, Table, Terrain

__all__ = [
    "ASK",
    "Action",
    "ActionKind",
    "GameReport",
    "Marker",
    "Outcome",
    "Paused",
    "Phase",
    "Piece",
    "Point",
    "State",
    "Table",
    "Terrain",
    "Token",
    "apply",
    "attempt",
    "legal_actions",
    "random_scenario",
    "report",
    "resume",
    "route",
    "ruins",
    "start",
    "svg",
]

"""Whole games, against random plies of python-chess."""

import random
import time

import chess
from timing import Measure, best

import frostgrave_rules as fg
from frostgrave_rules import game, play

WARBANDS = [fg.warbands.builtin(school) for school in ("Elementalist", "Necromancer")]
PLIES = 10_000
TURNS = 8


def chess_plies():
    """Each ply lists the legal moves and plays one of them."""
    chooser, board = random.Random(0), chess.Board()
    for _ in range(PLIES):
        moves = list(board.legal_moves)
        if not moves or board.halfmove_clock >= 100:
            board.reset()
        else:
            board.push(chooser.choice(moves))


def seconds_an_action(tables):
    """Random bots play the first turns, while nearly all 20 figures are standing. No table is played on twice."""
    actions, start = 0, time.process_time()
    for seed, table in enumerate(tables):
        state, dice, bot = game.start(WARBANDS, table), fg.SeededDice(seed), play.RandomBot(seed)
        while not state.over and state.turn <= TURNS:
            state = game.apply(state, bot.act(state, game.legal_actions(state)), dice=dice)
            actions += 1
    return (time.process_time() - start) / actions


def measure():
    seconds_an_action([game.ruins(99)])  # loads the books
    (plies,) = best(chess_plies, runs=3)
    ply, action = plies / PLIES, seconds_an_action([game.ruins(seed) for seed in range(12)])
    detail = f"{1 / action:,.0f} actions a second, {1 / ply:,.0f} plies"
    yield Measure("Random actions, against chess plies", 100 * ply / action, detail, at_least=15, unit="%")
    large = [game.ruins(seed, width=110, depth=110) for seed in range(4)]
    slower = seconds_an_action(large)
    detail = f"{len(large[0].terrain)} pieces, against {len(game.ruins(0).terrain)}"
    yield Measure("An action with ten times the terrain", slower / action, detail, at_most=10)

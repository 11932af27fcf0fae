"""Whole games. FROSTGRAVE_GAMES=1000 plays that many random ones, and tries every listed action at every step."""

import json
import os
import subprocess
import sys

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play
from frostgrave_rules.cli import main

GAMES = int(os.environ.get("FROSTGRAVE_GAMES", 0))
PAIR = [fg.warbands.builtin("Witch"), fg.warbands.builtin("Summoner")]
SHORT = fg.ruleset(turn_limit=2)


@pytest.mark.parametrize("number", range(GAMES or random_games.ROUND))
def test_a_random_game_keeps_the_invariants(number):
    state, _ = random_games.play_checked(random_games.opening(number), number, thoroughness=1 if GAMES else 0.05)
    assert state.over


@pytest.mark.parametrize("number", range(GAMES or 2))
def test_a_random_game_of_first_edition_keeps_the_invariants(number):
    start = random_games.opening(number, edition="1e", turn_limit=12 if GAMES else 5)
    prepared = [evolve(it, interval=evolve(it.interval, secrets=2, decoys=1)) for it in start.warbands]
    state, _ = random_games.play_checked(
        evolve(start, warbands=tuple(prepared)), number, thoroughness=1 if GAMES else 0.05
    )
    assert state.over and len(state.tokens) >= 3 * len(prepared)


@pytest.mark.parametrize("number", range(GAMES or 3))
def test_a_random_game_with_every_book_keeps_the_invariants(number):
    start = random_games.opening(number, books=["all"], turn_limit=12 if GAMES else 3)
    assert random_games.play_checked(start, number, thoroughness=1 if GAMES else 0.02)[0].over


def test_the_command_says_what_stands_in_for_first_edition(tmp_path, capsys):
    record = str(tmp_path / "game.json")
    options = ["--edition", "1e", "--seed", "1", "--set", "turn_limit=1"]
    for command in (["play", *options, "--record", record], ["replay", record]):
        main(command)
        said = capsys.readouterr().out
        assert "Not modelled: Placing treasure" in said and "Not modelled: Spell failure" in said


def test_a_round_of_games_is_dealt_all_of_the_content():
    dealt = set()
    for number in range(random_games.ROUND):
        for figure in [piece.figure for piece in random_games.opening(number).pieces]:
            parts = [figure.type, figure.type.bare_hands, *figure.carried, *figure.traits]
            dealt |= {(type(it), it.id) for it in parts + [known.spell for known in figure.spells]}
    content = fg.ruleset().content
    figures = [each for each in content.figures if each.kind != "object"]
    everything = [*content.spells, *content.items, *content.traits, *figures]
    assert [each.name for each in everything if (type(each), each.id) not in dealt] == []


def test_the_invariants_catch_what_they_are_for():
    state = next(each for each in play.game(PAIR, seed=1, bots="random", rules=SHORT).states() if each.activations)
    first, second, *_ = state.pieces
    with pytest.raises(AssertionError, match="is on"):
        random_games.check_places(evolve(state, pieces=(first, evolve(second, at=first.at))))
    with pytest.raises(AssertionError, match="inside a wall"):
        random_games.check_places(
            evolve(state, table=game.Table(terrain=(game.Terrain(at=first.at, length=1, width=1, height=3),)))
        )
    with pytest.raises(AssertionError):
        random_games.check_treasure(state, evolve(state, tokens=state.tokens[1:]))
    activations = random_games.Activations()
    activations.check(state, state)
    with pytest.raises(AssertionError, match="again"):
        activations.check(state, state)


def test_a_seed_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    command = [sys.executable, "-m", "frostgrave_rules", "play", "witch", "summoner", "illusionist", "--seed", "7"]
    command += ["--set", "random_encounters=true", "--set", "turn_limit=3", "--bots", "random", "--record"]
    for hashing in ("1", "2"):
        subprocess.run([*command, tmp_path / hashing], env=os.environ | {"PYTHONHASHSEED": hashing}, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_game_is_the_same_without_its_record_and_is_truncated_at_the_limit():
    state = play.final_state(PAIR, seed=3, bots="random", rules=SHORT)
    assert state == play.game(PAIR, seed=3, bots="random", rules=SHORT).final
    assert (state.turn, state.outcome.truncated, state.outcome.winner) == (2, True, None)
    assert state.table != play.final_state(PAIR, seed=4, bots="random", rules=SHORT).table


def test_each_bot_is_asked_only_about_its_own_side():
    asked = set()

    class Watched(play.RandomBot):
        def act(self, state, actions):
            asked.add(("act", bots.index(self), state.player))
            return super().act(state, actions)

        def choose(self, state, decision):
            asked.add(("choose", bots.index(self), decision.player))
            return super().choose(state, decision)

    bots = [Watched(1), Watched(2)]
    play.final_state(PAIR, seed=1, bots=bots, table=game.Table(width=24, depth=24), rules=fg.ruleset(turn_limit=6))
    assert asked == {(how, player, player) for how in ("act", "choose") for player in (0, 1)}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bots": "randon"}, "random"),
        ({"bots": ["random"] * 3}, "each of the 2 players"),
        ({"bots": [play.RandomBot, "random"]}, "act and choose"),
        ({"bots": None}, "bots must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"table": "ruins"}, "must be a Table"),
    ],
)
def test_bad_arguments(given, message):
    with pytest.raises(fg.RulesError, match=message):
        play.game(PAIR, **{"seed": 1} | given)


def test_replay_prints_what_play_did(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["play", "--set", "turn_limit=2", "--seed", "1", "--record", "game.json", "--json", "--log"]) == 0
    played = json.loads(capsys.readouterr().out)
    assert main(["replay", "game.json", "--json", "--log", "--svg", "game.svg", "--turn", "1"]) == 0
    assert json.loads(capsys.readouterr().out) | {"seed": 1} == played
    assert (played["turns"], played["winner"], played["truncated"], len(played["treasure"])) == (2, None, True, 2)
    assert "before turn 2" in (tmp_path / "game.svg").read_text("utf-8")
    document = json.loads((tmp_path / "game.json").read_text("utf-8"))
    next(step for step in document["value"]["steps"] if "tape" in step)["tape"].pop()
    (tmp_path / "cut.json").write_text(json.dumps(document), "utf-8")
    for arguments, message in {
        "replay cut.json": "cut.json: step",
        "replay game.json --svg game.json": "named twice",
        "replay game.json --svg a.svg --turn 9": "from 0 to 2",
        "play --turn 1": "goes with --svg",
        "play --table none.toml": "cannot be read",
        "play witch witch witch witch witch": "2 to 4",
    }.items():
        assert main(arguments.split()) == 2
        assert message in capsys.readouterr().err

"""Records, saved and paused games, and table files."""

import json
import subprocess
import sys
from contextlib import suppress
from enum import Enum
from random import Random

import attrs
import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import game, play
from frostgrave_rules.storage import kinds

PAIR = [evolve(it, soldiers=it.soldiers[:3]) for it in map(fg.warbands.builtin, ("Witch", "Enchanter"))]


@pytest.fixture(scope="module")
def record():
    return play.game(PAIR, seed=2, bots="random", table=game.ruins(1, width=24, depth=24, density=0.5))


@pytest.fixture(scope="module")
def middle(record):
    return next(each for each in record.states() if each.activations and any(it.carrier for it in each.tokens))


def with_step(record, place, **changes):
    steps = list(record.steps)
    steps[place] = evolve(steps[place], **changes)
    return evolve(record, steps=tuple(steps))


def test_every_public_value_is_a_kind():
    public = [getattr(module, name) for module in (game, play) for name in module.__all__]
    values = [it for it in public if isinstance(it, type) and (attrs.has(it) or issubclass(it, Enum | tuple))]
    assert [it for it in values if not kinds.name_of(it)] == []


def test_a_loaded_record_replays_with_no_seed(record):
    loaded = fg.loads(fg.dumps(record), play.Record)
    assert (loaded, loaded.final, loaded.rules_version) == (record, record.final, fg.__version__)
    assert len(list(loaded.states())) == len(record.steps) + 1
    assert "\nTurn 1 begins\n" in loaded.log()


def test_a_record_grows_an_action_at_a_time(record):
    grown = play.Record.of(record.start)
    for step in record.steps:
        dice = fg.ScriptedDice([each.answer for each in step.tape if each.is_roll])
        choices = fg.ScriptedChoices([(each.kind, each.answer) for each in step.tape if not each.is_roll])
        grown = grown.then(step.action, dice=dice, choices=choices)
    assert (grown, grown.final) == (record, record.final)


def test_a_record_that_does_not_fit_the_game_raises(record):
    place, tape = next((place, step.tape) for place, step in enumerate(record.steps) if step.tape)
    for message, wrong in {
        "run out": tape[:-1],
        "1 left over": (*tape, tape[0]),
        "the tape has a d6": (evolve(tape[0], kind="d6"), *tape[1:]),
        "for Green next": (evolve(tape[0], who="Green"), *tape[1:]),
        "21 cannot be rolled": (evolve(tape[0], answer=21), *tape[1:]),
    }.items():
        with pytest.raises(fg.DiceError, match=f"step {place + 1} .*{message}"):
            with_step(record, place, tape=wrong).log()
    with pytest.raises(fg.RuleViolation, match=r"step 1 .* version 0\.0\.1"):
        with_step(evolve(record, rules_version="0.0.1"), 0, action=game.Action("wait")).log()
    with pytest.raises(fg.DiceError, match="outcome"):
        evolve(record, outcome=evolve(record.outcome, treasure=(9, 9))).log()


RESUME = """
import json, sys, frostgrave_rules as fg
paused = fg.load(sys.argv[1], fg.game.Paused)
for answer in json.loads(sys.argv[2]):
    paused = fg.game.resume(paused, answer, dice=fg.game.ASK, choices=fg.game.ASK)
fg.save(paused, sys.argv[1])
"""


@pytest.mark.parametrize("waiting_for", [fg.RollRequest, fg.Decision])
def test_a_paused_game_goes_on_in_another_process(record, waiting_for, tmp_path):
    states = list(record.states())
    place, step = next(
        (place, step)
        for place, step in enumerate(record.steps)
        if len(step.tape) > 2 and step.tape[0].is_roll and step.tape[-1].is_roll == (waiting_for is fg.RollRequest)
    )
    answers = [each.answer for each in step.tape]
    paused = game.attempt(states[place], step.action, dice=game.ASK, choices=game.ASK)
    while not (paused.tape and isinstance(paused.question, waiting_for)):
        paused = game.resume(paused, answers.pop(0), dice=game.ASK, choices=game.ASK)
    with pytest.raises(fg.RulesError):
        game.resume(paused, "neither", dice=game.ASK)
    fg.save(paused, tmp_path / "game.json")
    subprocess.run([sys.executable, "-c", RESUME, tmp_path / "game.json", json.dumps(answers)], check=True)
    assert fg.load(tmp_path / "game.json") == states[place + 1]
    with pytest.raises(fg.RulesError, match="cannot be saved"):
        fg.dumps(evolve(paused, tape=paused.tape[:-1]))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"player": 2}, "no player 2"),
        ({"player": None}, "to act"),
        ({"seat": 7}, "seat"),
        ({"order": [0, 0]}, "each player once"),
        ({"tokens": []}, "carries 0"),
        ({"followers": ["nobody"]}, "nobody"),
        ({"edges": ["up", "south"]}, "no edge"),
        ({"phase": "over"}, "outcome"),
        ({"scenario": "Picnic"}, "Picnic"),
        ({"warbands": []}, "warbands"),
        ({"table": {"width": 5}}, "too small"),
    ],
)
def test_an_inconsistent_state_is_a_format_error(middle, changes, message):
    document = json.loads(fg.dumps(middle))
    document["value"] |= changes
    with pytest.raises(fg.FormatError, match=message):
        fg.loads(json.dumps(document))


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        if key not in ("warbands", "events", "spells", "terrain"):
            yield data, key
            yield from places(data[key])


def test_a_damaged_state_is_refused_or_can_be_played(record):
    random, loaded = Random(1), 0
    texts = [fg.dumps(state) for state in list(record.states())[:160:8]]
    for _ in range(150):
        document = json.loads(random.choice(texts))
        holder, key = random.choice(list(places(document["value"])))
        holder[key] = random.choice([0, 1, 3, -1, 99, "", "red-wizard", "soldier", "deployment", None, True, []])
        if random.random() < 0.3:
            del holder[key]
        with suppress(fg.FormatError):
            state = fg.loads(json.dumps(document))
            loaded += 1
            assert game.svg(state)
            for action in game.legal_actions(state):
                game.apply(state, action, dice=random)
    assert 10 < loaded < 140


def test_a_table_file(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(
        """Width = 30
        [[terrain]]
        at = [10, "12.5"]
        length = '6"'
        width = 0.5
        height = 3
        [[terrain]]
        kind = "Deep"
        at = [20, 20]
        diameter = 4
        """,
        "utf-16",
    )
    wall = game.Terrain(at=game.Point(10, 12.5), length=6, width=0.5, height=3)
    pool = game.Terrain(kind="deep", shape="cylinder", at=game.Point(20, 20), length=4)
    assert fg.load_table(path) == game.Table(width=30, terrain=(wall, pool))
    fg.save(game.ruins(5), path)
    assert fg.load_table(path) == game.ruins(5)
    path.write_text("ruins = 5", "utf-8")
    assert fg.load_table(path) == game.ruins(5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("widht = 3", "width"),
        ("ruins = true", "ruins: it must be a whole number"),
        ("width = 'wide'", "width: it must be a number"),
        ("terrain = [{at = [1, 1], length = 1, width = 1}]", "terrain 1: .* height"),
        ("terrain = [{at = [1], diameter = 1, height = 1}]", r"terrain 1: at must be \[x, y\]"),
        ("terrain = [{at = [1, 1], diameter = -1, height = 1}]", "length"),
    ],
)
def test_a_bad_table_file(tmp_path, text, message):
    (tmp_path / "table.toml").write_text(text, "utf-8")
    with pytest.raises(fg.FormatError, match=f"table.toml: .*{message}"):
        fg.load_table(tmp_path / "table.toml")


def test_a_game_on_terrain_given_in_plain_types_can_be_saved():
    pool = game.Terrain(kind="deep", shape="cylinder", at=(9, 9), length=4)
    state = game.start(PAIR, game.Table(terrain=[pool]))
    assert fg.loads(fg.dumps(state)) == state

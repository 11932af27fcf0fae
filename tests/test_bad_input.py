"""Bad input to the Python API gives one of the library's own errors, naming the cause."""

import inspect
import itertools
import math

import pytest

import frostgrave_rules as fg
from frostgrave_rules import odds

HUGE = 10**5000  # too long even to print
JUNK = {
    "None": None,
    "True": True,
    "negative": -1_000_000,
    "seven": 7,
    "huge": HUGE,
    "minus huge": -HUGE,
    "fraction": 0.25,
    "NaN": math.nan,
    "infinity": math.inf,
    "text": "no such thing",
    "empty text": "",
    "long text": "x" * 100_000,
    "bytes": b"Thug",
    "list of None": [None],
    "list of lists": [["Thug"]],
    "list of NaN": [math.nan, math.nan],
    "list of huge": [HUGE, HUGE],
    "mapping": {1: 2},
    "object": object(),
    "class": int,
}
# The junk that an argument of this name rightly takes. None is also right wherever it is the default.
SWITCHES = ("charging", "hasty", "out_of_game", "treasure", "poisoned", "permanent")
NUMBERS = ("intervening", "empower", "trials", "seed", "turns", "most", "health", "target_number", "modifier")
ALLOWED = {
    **{name: {"True"} for name in SWITCHES},
    **{name: {"seven"} for name in NUMBERS},
    "inches": {"seven", "fraction"},
    "distance": {"seven", "fraction", "list of None"},  # a spell takes one for each target, which may be unknown
    **{name: {"text", "empty text"} for name in ("called", "id")},
    **{name: {"class"} for name in ("progress", "resolver")},  # it can be called
    "precision": {"fraction"},
}

MAGE = fg.figure("Wizard", school="Elementalist", spells=["Elemental Bolt"])
PAIR = {"attacker": "Knight", "defender": "Thug"}
SHOT = {"shooter": "Archer", "target": "Thug"}
BOLT = {"caster": MAGE, "spell": "Elemental Bolt", "target": "Thug"}
GOOD = {
    fg.figure: {"name": "Wizard", "school": "Witch"},
    fg.ruleset: {},
    fg.effective_stats: {"figure": "Thug"},
    fg.entries: {"kind": "spell"},
    fg.entry: {"kind": "spell", "name": "Leap"},
    fg.fight: PAIR,
    fg.shoot: SHOT,
    fg.cast: BOLT,
    fg.use: {"figure": fg.figure("Thug", items=["Explosive Cocktail"]), "item": "Explosive Cocktail", "target": "Thug"},
    fg.stat_roll: {"figure": "Thug", "stat": "will", "target_number": 12},
    fg.shake_off: {"figure": fg.figure("Thug", effects=["Curse"]), "effect": "Curse"},
    fg.fall: {"figure": "Thug", "inches": 4},
    fg.swim: {"figure": "Thug"},
    fg.reload: {"figure": "Crossbowman"},
    odds.fight: PAIR,
    odds.duel: PAIR,
    odds.shoot: SHOT,
    odds.volley: {"shooters": ["Archer"], "target": "Thug"},
    odds.cast: BOLT,
    odds.empowerment: {"caster": MAGE, "spell": "Elemental Bolt", "most": 1},
    odds.brawl: {"attackers": ["Knight"], "defenders": ["Thug"]},
    odds.matrix: {"figures": ["Thug"]},
    odds.of: {"resolver": lambda dice: dice.roll(fg.RollRequest())},
}


def parameters(function):
    return {name: it for name, it in inspect.signature(function).parameters.items() if it.kind is not it.VAR_KEYWORD}


def call(function, **changes):
    dice = {"dice": fg.SeededDice(1)} if "dice" in parameters(function) else {}
    return function(**GOOD[function] | dice | changes)


def title(function):
    return f"{'odds.' * ('.odds.' in function.__module__)}{function.__name__}"


def outcome(attempt):
    try:
        attempt()
    except fg.RulesError as error:
        if not 10 < len(str(error)) < 500:
            return f"a message of {len(str(error))} characters"
        return "refused" if isinstance(error, ValueError | fg.LimitExceeded) else repr(error)
    except Exception as error:
        return f"leaked {type(error).__name__}"
    return "accepted"


@pytest.mark.parametrize("function", GOOD, ids=title)
def test_the_calls_that_junk_is_put_into_are_otherwise_good(function):
    assert call(function) is not None


@pytest.mark.parametrize(
    ("function", "argument"),
    [pytest.param(each, name, id=f"{title(each)}-{name}") for each in GOOD for name in parameters(each)],
)
def test_every_argument_refuses_junk(function, argument):
    allowed = ALLOWED.get(argument, set()) | ({"None"} if parameters(function)[argument].default is None else set())
    found = {
        label: outcome(lambda junk=junk: call(function, **{argument: junk}))
        for label, junk in JUNK.items()
        if label not in allowed
    }
    assert {label: result for label, result in found.items() if result != "refused"} == {}


@pytest.mark.parametrize("option", ["critical_hits", "combat_die", "critical_damage", "bonus_cap", "spell_failure"])
def test_each_kind_of_option_refuses_junk(option):
    allowed = {"critical_hits": {"True"}, "critical_damage": {"seven"}, "bonus_cap": {"seven", "None"}}.get(option, ())
    found = {label: outcome(lambda junk=junk: fg.ruleset(**{option: junk})) for label, junk in JUNK.items()}
    assert {label for label, result in found.items() if result != "refused"} == set(allowed)


@pytest.mark.parametrize("label", [label for label in JUNK if label != "seven"])
def test_junk_inside_an_argument_is_refused(label):
    junk = JUNK[label]
    attempts = {
        "a stat": lambda: fg.figure("Thug", stats={"fight": junk}),
        "a casting number": lambda: fg.figure("Wizard", spells={"Leap": junk}),
        "an item": lambda: fg.figure("Thug", items=[junk]),
        "support": lambda: call(fg.fight, support=(0, junk)),
        "a target's cover": lambda: call(fg.cast, cover=[junk]),
        "a brawler": lambda: odds.brawl(["Thug", junk], ["Thug"]),
        "a scripted roll": lambda: call(fg.fight, dice=fg.ScriptedDice([junk, 1])),
    }
    if label == "negative":  # a whole number, which only the die can refuse
        del attempts["a scripted roll"]
    assert {what: outcome(attempt) for what, attempt in attempts.items()} == dict.fromkeys(attempts, "refused")


@pytest.mark.parametrize(
    ("function", "changes", "meant"),
    [
        (fg.figure, {"name": "Knigt"}, "Knight"),
        (fg.figure, {"school": "Elementlist"}, "Elementalist"),
        (fg.figure, {"spells": ["Elemental Blot"]}, "Elemental Bolt"),
        (fg.figure, {"items": ["Fate Stoen"]}, "Fate Stone"),
        (fg.figure, {"effects": ["Strenght"]}, "Strength"),
        (fg.figure, {"traits": ["Undaed"]}, "Undead"),
        (fg.figure, {"injuries": ["Lost Toe"]}, "Lost Toes"),
        (fg.figure, {"weapon": "Dager"}, "Dagger"),
        (fg.figure, {"stats": {"fihgt": 3}}, "fight"),
        (fg.ruleset, {"critical_hit": True}, "critical_hits"),
        (fg.shoot, {"cover": "hevy"}, "heavy"),
        (fg.cast, {"spell": "Elemental Blot"}, "Elemental Bolt"),
        (odds.duel, {"defender": "Barbarain"}, "Barbarian"),
    ],
)
def test_an_unknown_name_gets_suggestions(function, changes, meant):
    with pytest.raises(fg.UnknownName, match=meant) as raised:
        call(function, **changes)
    assert meant in raised.value.suggestions


@pytest.mark.parametrize(
    ("function", "argument", "name"),
    [
        (fg.figure, "items", "Fate Stone"),
        (fg.figure, "effects", "Strength"),
        (fg.figure, "spells", "Leap"),
        (fg.figure, "traits", "Undead"),
        (fg.figure, "injuries", "Lost Toes"),
        (fg.ruleset, "books", "Core Rules"),
        (fg.shoot, "in_combat_with", "Thug"),
        (odds.brawl, "attackers", "Thug"),
        (odds.matrix, "figures", "Thug"),
    ],
)
def test_a_name_where_a_list_belongs_is_not_read_letter_by_letter(function, argument, name):
    with pytest.raises(ValueError, match=f"{argument} must be a list"):
        call(function, **{argument: name})


@pytest.mark.parametrize(
    ("function", "changes"),
    [
        (fg.figure, {"health": 0}),
        (fg.figure, {"health": 15}),  # a wizard starts with 14
        (fg.figure, {"stats": {"health": 0}}),
        (fg.fight, {"support": (-1, 0)}),
        (fg.fight, {"support": (1, 1, 1)}),
        (fg.shoot, {"intervening": -1}),
        (fg.shoot, {"distance": -0.5}),
        (fg.cast, {"empower": -1}),
        (fg.fall, {"inches": -1}),
        (odds.duel, {"trials": 0}),
        (odds.duel, {"precision": 0}),
        (odds.volley, {"turns": 0}),
        (odds.volley, {"shooters": []}),
        (odds.brawl, {"defenders": []}),
        (odds.matrix, {"figures": []}),
    ],
)
def test_values_just_out_of_range(function, changes):
    with pytest.raises(fg.RulesError) as raised:
        call(function, **changes)
    assert isinstance(raised.value, ValueError)


@pytest.mark.parametrize(
    ("function", "changes"),
    [
        (fg.figure, {"items": itertools.repeat("Dagger")}),
        (odds.brawl, {"attackers": itertools.repeat("Thug")}),
        (odds.matrix, {"figures": itertools.repeat("Thug")}),
        (odds.volley, {"shooters": ["Archer"] * 100, "turns": 100}),
        (odds.duel, {"trials": 10**15}),
        (odds.of, {"resolver": lambda dice: sum(dice.roll(fg.RollRequest()) for _ in range(9))}),
    ],
)
def test_a_question_that_is_too_big(function, changes):
    with pytest.raises(fg.LimitExceeded):
        call(function, **changes)


@pytest.mark.parametrize("function", [each for each in GOOD if "dice" in parameters(each)], ids=title)
@pytest.mark.parametrize(("rolls", "cause"), [([], "ran out"), ([0, 0], "0 cannot"), ([21, 21], "21 cannot")])
def test_dice_that_run_out_or_cannot_be_rolled(function, rolls, cause):
    with pytest.raises(fg.DiceError, match=cause):
        call(function, dice=fg.ScriptedDice(rolls))


@pytest.mark.parametrize(
    ("function", "changes"),
    [(fg.shoot, {"shooter": "Thug"}), (odds.shoot, {"distance": 25}), (fg.cast, {"spell": "Bone Dart"})],
)
def test_a_broken_rule_is_named(function, changes):
    with pytest.raises(fg.RuleViolation) as raised:
        call(function, **changes)
    assert raised.value.rule
    assert raised.value.rule in str(raised.value)

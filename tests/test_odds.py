"""The odds calls, against icepool and against sums done separately."""

import json
import re
from math import comb

import icepool
import numpy as np
import pytest
from attrs import evolve
from pytest import approx

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.chance.distribution import percent
from frostgrave_rules.model.clauses import Clause, Verb

MAGE = fg.figure("Wizard", spells={"Elemental Bolt": 12})
QUESTIONS = {
    "fight": lambda **how: odds.fight("Knight", "Thug", **how),
    "duel": lambda **how: odds.duel("Knight", "Thug", **how),
    "brawl": lambda **how: odds.brawl(["Thug", "Thug"], ["Knight"], **how),
    "shoot": lambda **how: odds.shoot("Archer", "Thug", **how),
    "volley": lambda **how: odds.volley("Archer", "Thug", turns=3, **how),
    "cast": lambda **how: odds.cast(MAGE, "Elemental Bolt", "Thug", **how),
    "matrix": lambda **how: odds.matrix(["Knight", "Thug"], **how),
}
every_question = pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)


def endings(found):
    return [found.attacker_wins, found.defender_wins, found.both_fall, found.stalemate]


def charm(*clauses):
    return fg.Item(id="charm", name="Charm", book="Homebrew", clauses=clauses)


def blows(ours, theirs, die=icepool.d20):
    """A die of (damage to us, damage to them), from each side's (Fight, Armour, damage modifier)."""

    def exchange(first, second):
        first, second = first + ours[0], second + theirs[0]
        return (
            max(second + theirs[2] - ours[1], 0) * (second >= first),
            max(first + ours[2] - theirs[1], 0) * (first >= second),
        )

    return icepool.map(exchange, die, die)


def icepool_duel(damage, start, heal=lambda health: health):
    def step(health, dealt):
        if not all(health):
            return health
        ours, theirs = max(health[0] - dealt[0], 0), max(health[1] - dealt[1], 0)
        return heal(ours) if ours and dealt[1] else ours, theirs

    ends = icepool.map(step, icepool.Die([start]), damage, repeat="inf", star=False)
    standing = ends.map(lambda health: bool(health[0]) + 2 * bool(health[1]), star=False)
    return [float(standing.probability(each)) for each in (1, 2, 0, 3)]


@pytest.mark.parametrize(
    ("names", "lines", "health", "die"),
    [
        (("Knight", "Barbarian"), ((4, 13, 0), (4, 10, 2)), (12, 14), "d20"),
        (("Thief", "Thug"), ((1, 10, -1), (2, 10, 0)), (6, 5), "d20"),
        (("Thug", "Knight"), ((2, 10, 0), (4, 13, 0)), (7, 4), "2d10"),
    ],
)
def test_duels_match_icepool(names, lines, health, die):
    pair = [fg.figure(name, health=left) for name, left in zip(names, health, strict=True)]
    expected = icepool_duel(blows(*lines, icepool.d20 if die == "d20" else 2 @ icepool.d10), health)
    assert endings(odds.duel(*pair, rules=fg.ruleset(combat_die=die))) == approx(expected, abs=1e-12)


def test_health_that_rises_matches_icepool():
    leech = fg.figure("Thug", items=[charm(Clause(verb=Verb.ADD, to="healing", amount=2))], stats={"health": 6})
    pair = evolve(leech, health=3), fg.figure("Thug", health=5)
    expected = icepool_duel(blows((2, 10, 0), (2, 10, 0)), (3, 5), lambda health: min(health + 2, 6))
    assert endings(odds.duel(*pair)) == approx(expected, abs=1e-12)
    assert endings(odds.duel(*pair, trials=100_000, seed=1)) == approx(expected, abs=0.007)


def test_health_that_goes_round_in_circles():
    """Each does 1 damage and heals 1, so they can go from (2, 1) to (1, 2) and back any number of times."""
    clauses = Clause(verb=Verb.ADD, to="healing", amount=1), Clause(verb=Verb.AT_MOST, to="damage_taken", amount=1)
    leech = fg.figure("Thug", items=[charm(*clauses)], stats={"health": 2, "armour": 0})
    win, tie = 190 / 400, 20 / 400
    # From (2, 1) a win or a tie ends it. From (2, 2) a tie changes nothing.
    length = 1 / (1 - tie) + 1 / (win + tie)
    for how, slack in (({}, 1e-12), ({"trials": 100_000, "seed": 1}, 0.02)):
        found = odds.duel(leech, leech, **how)
        assert [*endings(found), found.mean_exchanges] == approx([0.5, 0.5, 0, 0, length], abs=slack)


def walled(**more):
    return fg.figure("Thug", stats={"armour": 40}, permanent=False, **more)


@pytest.mark.parametrize("how", [{}, {"trials": 1000, "seed": 1}])
def test_a_stalemate_ends(how):
    for found in (odds.duel(walled(), walled(), **how), odds.brawl([walled()] * 2, [walled()], **how)):
        assert (endings(found), found.mean_exchanges) == ([0, 0, 0, 1], None)
        assert "Stalemate" in found.explain()


@pytest.mark.parametrize(("how", "slack"), [({}, 1e-12), ({"trials": 50_000, "seed": 1}, 0.01)])
def test_a_stalemate_unless_the_charge_kills(how, slack):
    lance = charm(Clause(verb=Verb.ADD, to="damage", amount=60, when=("charging",)))
    found = odds.duel(walled(items=[lance]), walled(), charging=True, **how)
    assert [*endings(found), found.mean_exchanges] == approx([210 / 400, 0, 0, 190 / 400, 1], abs=slack)
    # With a supporter the charge wins or ties unless the defender's die is 3 higher.
    found = odds.brawl([walled(items=[lance]), walled()], [walled()], charging=True, **how)
    assert endings(found) == approx([1 - comb(18, 2) / 400, 0, 0, comb(18, 2) / 400], abs=slack)


def test_a_very_slow_duel_is_solved():
    """Only a 20 hurts, by 1, and the Thug with 30 Health can never hurt back."""
    found = odds.duel(walled(), fg.figure("Thug", stats={"armour": 21, "health": 30}, permanent=False))
    assert (found.attacker_wins, found.mean_exchanges) == (1, approx(30 * 20))


@pytest.mark.parametrize(("how", "slack"), [({}, 1e-12), ({"trials": 100_000, "seed": 1}, 0.007)])
@pytest.mark.parametrize(("shooters", "turns", "modifier"), [("Archer", 4, 0), (["Crossbowman"] * 2, 2, 2)])
def test_volleys_match_icepool(shooters, turns, modifier, how, slack):
    shot = icepool.map(lambda a, b: max(a + 2 + modifier - 10, 0) * (a + 2 > b + 2), icepool.d20, icepool.d20)
    expected = [float((n @ shot).probability(">=", 10)) for n in (1, 2, 3, 4)]
    assert odds.volley(shooters, "Thug", turns=turns, **how).down_after == approx(expected, abs=slack)


def test_each_point_of_empowerment_adds_a_twentieth():
    found = odds.empowerment(MAGE, "Elemental Bolt", most=3)
    assert found.success == approx([0.45, 0.5, 0.55, 0.6])
    assert found.gain == approx([0, 0.05, 0.05, 0.05])
    # Rolls of 3 to 7 fail for 1 damage, and 1 and 2 for 2; then each near miss costs its points.
    assert found.mean_damage_to_caster == approx([9 / 20, 10 / 20, 12 / 20, 15 / 20])


def test_empowerment_never_takes_the_last_health():
    assert odds.empowerment(evolve(MAGE, health=2), "Elemental Bolt", most=2).gain == approx([0, 0.05, 0])


def test_a_matrix_holds_each_duel_whether_or_not_it_can_be_mirrored():
    eager = fg.figure("Thug", items=[charm(Clause(verb=Verb.ADD, to="fight", amount=3, when=("attacking",)))])
    listed, rules = ["Knight", "Giant Rat", "Ice Spider", "Wraith", eager], fg.ruleset(wounded=True)
    found = odds.matrix(listed, rules=rules)
    for row, column in np.ndindex(5, 5):
        duel, cell = odds.duel(listed[row], listed[column], rules=rules), found.duels[row][column]
        assert cell.to_array() == approx(duel.to_array(), abs=1e-12)
        assert (cell.question, cell.working, cell.sides) == (duel.question, duel.working, duel.sides)
    assert found.attacker_wins[4, 0] > found.defender_wins[0, 4]
    assert odds.matrix(listed, rules=rules, trials=10_000, seed=1).to_array() == approx(found.to_array(), abs=0.025)


@every_question
def test_sampling_runs_to_a_precision(ask):
    found = ask(precision=0.003, seed=1)
    chances = [row for row in found.to_records() if "mean" not in row.get("measure", "")]
    assert max(row["high"] - row["low"] for row in chances) <= 0.006
    assert ask(precision=0.0001, trials=500, seed=1).trials == 500


def test_a_lopsided_question_needs_fewer_trials():
    assert odds.duel("Frost Giant", "Giant Rat", precision=0.001, seed=1).trials < 200_000


@every_question
def test_seeds_repeat_and_a_fresh_one_is_recorded(ask):
    found = ask(trials=5000)
    assert found == ask(trials=5000, seed=found.seed)
    assert list(ask(trials=5000, seed=1).to_array().flat) != list(ask(trials=5000, seed=2).to_array().flat)


def test_intervals_hold_the_truth_about_19_times_in_20():
    exact = odds.duel("Knight", "Thug")
    samples = [odds.duel("Knight", "Thug", trials=3000, seed=seed) for seed in range(200)]
    for name in ("attacker_wins", "mean_exchanges"):
        held = sum(low <= getattr(exact, name) <= high for low, high in (each.interval(name) for each in samples))
        assert 180 <= held <= 198
        assert exact.interval(name) == (getattr(exact, name),) * 2


@pytest.mark.parametrize("trials", [100, 10**6, 10**7])
def test_printed_intervals_have_digits_enough(trials):
    text = odds.fight("Knight", "Thug", trials=trials, seed=1).explain()
    printed = re.findall(r"([\d.]+)% +\(([\d.]+)% to ([\d.]+)%\)", text)
    assert len(printed) >= 3
    assert all(float(low) < float(chance) < float(high) for chance, low, high in printed)


def test_only_the_certain_prints_as_certain():
    assert [percent(each) for each in (0, 1e-300, 0.469, 1 - 1e-16, 1)] == ["0%", "<0.1%", "46.9%", ">99.9%", "100%"]
    giant, rat = fg.figure("Thug", stats={"health": 300, "armour": 21}, permanent=False), fg.figure("Thug", health=1)
    exact = odds.duel(giant, rat)
    assert 0 < exact.defender_wins < 1e-100 and exact.attacker_wins < 1
    for found in (exact, odds.duel(giant, rat, trials=10**6, seed=1), odds.matrix([giant, rat], trials=1, seed=1)):
        assert not re.search(r"(?<![\d.])(100|0)(\.0+)?%", found.explain())


@every_question
@pytest.mark.parametrize("how", [{}, {"trials": 1000, "seed": 1}])
def test_answers_become_records_arrays_and_json(ask, how):
    found = ask(**how)
    records = found.to_records()
    assert json.loads(json.dumps(records)) == records
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["trials"] == how.get("trials")
    values = [row.get("value", row.get("attacker_wins")) for row in records]
    assert found.to_array().ravel().tolist() == values
    assert all(row["low"] <= value <= row["high"] for row, value in zip(records, values, strict=True))


def test_a_distribution_becomes_records_and_an_array():
    found = odds.of(lambda dice: dice.roll(fg.RollRequest(sides=4)) // 4)
    assert found.to_array().tolist() == [[0, 0.75], [1, 0.25]]
    assert found.to_records()[1] == {"value": 1, "probability": 0.25, "low": 0.25, "high": 0.25}


def tough(health):
    return fg.figure("Thug", stats={"health": health})


@pytest.mark.parametrize(
    "ask",
    [
        lambda **how: odds.brawl(["Thug"] * 10, ["Thug"] * 10, **how),
        lambda **how: odds.brawl([tough(1)] * 30, [tough(1)] * 30, **how),
        lambda **how: odds.duel(tough(1000), tough(1000), **how),
    ],
)
def test_too_big_a_fight_can_be_sampled_as_advised(ask):
    with pytest.raises(fg.LimitExceeded, match="trials="):
        ask()
    assert sum(endings(ask(trials=200, seed=1))[:3]) == approx(1)


@pytest.mark.parametrize("how", [{}, {"trials": 10**6, "seed": 1}])
def test_a_fight_that_could_end_but_hardly_ever_does_is_refused(how):
    clauses = Clause(verb=Verb.ADD, to="healing", amount=9), Clause(verb=Verb.AT_MOST, to="damage_taken", amount=1)
    leech = fg.figure("Thug", items=[charm(*clauses)], stats={"health": 30})
    with pytest.raises(fg.LimitExceeded, match="less Health"):
        odds.duel(leech, leech, **how)
    leech = fg.figure("Thug", items=[charm(*clauses)], stats={"health": 2})
    assert odds.duel(leech, leech, **how).attacker_wins == approx(0.5, abs=0.01)


def test_too_long_a_volley_is_refused():
    with pytest.raises(fg.LimitExceeded, match="fewer shots"):
        odds.volley("Archer", tough(200), turns=1000)


@every_question
@pytest.mark.parametrize(
    "how",
    [
        *[{"trials": each} for each in (0, -1, 1.5, "many", True, 10**11)],
        *[{"precision": each} for each in (0, 1, float("nan"))],
        {"seed": -1},
        {"progress": 3},
        {"rules": "2e"},
    ],
    ids=str,
)
def test_bad_arguments_are_named(ask, how):
    with pytest.raises(fg.RulesError, match=next(iter(how))) as caught:
        ask(**how)
    assert isinstance(caught.value, ValueError)


def test_progress_counts_up_to_the_end():
    calls = []
    odds.duel("Knight", "Thug", trials=200_000, seed=1, progress=lambda *call: calls.append(call))
    assert len(calls) > 1 and calls == sorted(calls) and calls[-1] == (200_000, 200_000)


@pytest.fixture
def pyplot():
    pytest.importorskip("matplotlib").use("agg")
    from matplotlib import pyplot

    yield pyplot
    pyplot.close("all")


@pytest.mark.parametrize("how", [{}, {"trials": 500, "seed": 1}])
def test_a_distribution_draws_a_bar_for_each_value(pyplot, how):
    damage = odds.shoot("Archer", "Thug", **how).damage
    ax = damage.plot(label="Damage")
    ax.figure.canvas.draw()
    assert [bar.get_height() for bar in ax.patches] == list(damage.chances)
    assert (ax.get_xlabel(), len(ax.collections)) == ("Damage", int(bool(how)))


def test_a_matrix_draws_itself_with_names_as_plain_text(pyplot):
    found, given = odds.matrix(["Knight", fg.figure("Barbarian", called=r"$\oops$")]), pyplot.subplots()[1]
    assert found.plot(given) is given
    given.figure.canvas.draw()
    assert given.images[0].get_array().tolist() == found.attacker_wins.tolist()
    assert given.texts[1].get_text() == "46.9%"

"""Over random figures and options, the resolvers, the exact odds and the sampled odds all agree."""

import copy
import subprocess
import sys
from collections import defaultdict
from functools import cache
from math import sqrt

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pytest import approx

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.interpret.strategies import dice, figures, rulesets

TRIALS = 20_000
CHOICES = st.sampled_from([None, fg.Advised()])
SUPPORT = st.tuples(st.integers(0, 4), st.integers(0, 4))
SIGHT = st.fixed_dictionaries(
    {"cover": st.sampled_from(list(fg.Cover)), "intervening": st.integers(0, 2), "hasty": st.booleans()}
)
# The public resolver is run once for each way that the dice fall, and two 3d6 fall in 46,656 ways.
D20_RULES = rulesets().filter(lambda rules: rules.options.combat_die == "d20")


def examples(share):
    """A share of the profile's examples, for a test that is slow."""
    return settings(max_examples=round(settings().max_examples * share))


def allowed(call, *args, **keywords):
    """Its result, unless the rules forbid the question or it is too big."""
    try:
        return call(*args, **keywords)
    except (fg.RuleViolation, fg.LimitExceeded):
        reject()


def enumerated(resolve, read, budget=2000):
    """A function that gives the distribution of a field of what `read` makes of each result."""
    every = allowed(odds.of, lambda dice: tuple(read(resolve(dice)).items()), budget=budget)

    def distribution(name):
        found = defaultdict(float)
        for value, chance in zip(every.values, every.chances, strict=True):
            found[dict(value)[name]] += chance
        return found

    return distribution


def assert_exact(exact, truth, chances, distributions):
    for name in chances:
        assert getattr(exact, name) == approx(truth(name)[True], abs=1e-12), name
        assert (getattr(exact, name) == 0) == (truth(name)[True] == 0), name
    for name in distributions:
        found = getattr(exact, name)
        assert dict(zip(found.values, found.chances, strict=True)) == approx(dict(truth(name)), abs=1e-12), name


def assert_sampled(exact, sampled):
    """Within five standard errors and a few trials; and what is impossible never happens."""
    pairs = []
    for name, value in exact.to_dict().items():
        if isinstance(found := getattr(exact, name, None), odds.Distribution):
            seen = getattr(sampled, name)
            pairs += [(found.probability(each), seen.probability(each)) for each in {*found.values, *seen.values}]
        elif isinstance(value, float) and "exchanges" not in name:
            pairs.append((value, getattr(sampled, name)))
    assert pairs and sampled.trials == TRIALS
    for chance, seen in pairs:
        slack = 5 * sqrt(chance * (1 - chance) / TRIALS) + 4 / TRIALS if 0 < chance < 1 else 0
        assert seen == approx(chance, abs=slack)


def exact_and_sampled(call, *args, **keywords):
    before = copy.deepcopy(args)
    exact = allowed(call, *args, **keywords)
    sampled = call(*args, **keywords, trials=TRIALS, seed=1)
    assert_sampled(exact, sampled)
    assert sampled == call(*args, **keywords, trials=TRIALS, seed=1)
    assert args == before
    return exact, sampled


def read_fight(result):
    return {
        "attacker_wins": result.winner == "attacker",
        "defender_wins": result.winner == "defender",
        "tie": result.winner == "both",
        "kill": not result.defender.health,
        "damage_to_attacker": result.damage_to_attacker,
        "damage_to_defender": result.damage_to_defender,
    }


def check_fight(attacker, defender, budget=2000, **how):
    exact, _ = exact_and_sampled(odds.fight, attacker, defender, **how)
    truth = enumerated(lambda dice: fg.fight(attacker, defender, dice=dice, **how), read_fight, budget)
    assert_exact(
        exact, truth, ["attacker_wins", "defender_wins", "tie", "kill"], ["damage_to_attacker", "damage_to_defender"]
    )


@examples(0.6)
@given(st.data(), D20_RULES, CHOICES, SUPPORT, st.booleans())
def test_fights_agree(data, rules, choices, support, charging):
    attacker, defender = data.draw(figures(rules=rules)), data.draw(figures(rules=rules))
    check_fight(attacker, defender, rules=rules, choices=choices, support=support, charging=charging)


def test_a_fight_with_a_fate_stone_agrees():
    check_fight(fg.figure("Thug"), fg.figure("Knight", items=["Fate Stone"]), budget=8000, choices=fg.Advised())


@examples(0.6)
@given(st.data(), D20_RULES, CHOICES, SIGHT)
def test_shots_agree(data, rules, choices, sight):
    pair = data.draw(figures(rules=rules, shooter=True)), data.draw(figures(rules=rules))
    how = {"rules": rules, "choices": choices, **sight}
    exact, _ = exact_and_sampled(odds.shoot, *pair, **how)
    truth = enumerated(
        lambda dice: fg.shoot(*pair, dice=dice, **how),
        lambda result: {"hit": result.hit, "kill": not result.target.health, "damage": result.damage},
    )
    assert_exact(exact, truth, ["hit", "kill"], ["damage"])


def read_cast(result):
    return {
        "success": result.success,
        "takes_effect": result.targets[0].took_effect if result.targets else result.success,
        "kill": bool(result.target) and not result.target.health,
        "damage_to_caster": result.damage_to_caster,
        "damage_to_target": result.damage_to_target,
    }


def check_cast(caster, spell, target, budget=2000, **how):
    exact, _ = exact_and_sampled(odds.cast, caster, spell, target, **how)
    truth = enumerated(lambda dice: fg.cast(caster, spell, target, dice=dice, **how), read_cast, budget)
    assert_exact(exact, truth, ["success", "takes_effect", "kill"], ["damage_to_caster", "damage_to_target"])


@examples(0.5)
@given(st.data(), D20_RULES, CHOICES, st.integers(0, 5))
def test_casts_agree(data, rules, choices, empower):
    caster = data.draw(figures(rules=rules, spellcaster=True))
    spell = caster.spells[0].spell
    target = None if spell.magic.aim in ("nobody", "self", "pair") else data.draw(figures(rules=rules))
    check_cast(caster, spell, target, rules=rules, choices=choices, empower=empower)


def test_an_attacking_spell_agrees():
    rules = fg.ruleset(critical_hits=True)
    caster = fg.figure("Wizard", spells={"Elemental Bolt": 17}, rules=rules)
    check_cast(
        caster, "Elemental Bolt", fg.figure("Knight", effects=["Elemental Shield"]), 9000, empower=2, rules=rules
    )


def naive_brawl(attackers, defenders, *, support=None, charging=False, most=10, **how):
    """The four chances and the mean length, from `fg.fight` on whole figures and one linear system."""

    @cache
    def exchange(attacker, defender, support, charging):
        if next(exchanges, None) is None:
            reject()

        def after(dice):
            result = fg.fight(attacker, defender, dice=dice, support=support, charging=charging, **how)
            return result.attacker, result.defender

        found = allowed(odds.of, after, budget=500)
        return list(zip(found.values, found.chances, strict=True))

    def onward(everyone, turn, charging):
        standing = [[n for n in side if everyone[n].health] for side in sides]
        side = int(turn in sides[1])
        foe, helpers = standing[1 - side][0], support or [len(each) - 1 for each in standing]
        for pair, chance in exchange(everyone[turn], everyone[foe], (helpers[side], helpers[1 - side]), charging):
            now = list(everyone)
            now[turn], now[foe] = (each if each.health else fallen for each in pair)
            up = tuple(any(now[n].health for n in each) for each in sides)
            order = [*range(turn + 1, len(now)), *range(turn + 1)]
            yield (tuple(now), next(n for n in order if now[n].health), False) if all(up) else up, chance

    exchanges = iter(range(most))  # an example that needs more tables than this would take too long
    fallen = evolve(attackers[0], health=0)
    sides = range(len(attackers)), range(len(attackers), len(attackers) + len(defenders))
    endings = [(True, False), (False, True), (False, False)]
    states, moves = [((*attackers, *defenders), 0, charging)], []
    for state in states:
        moves.append(list(onward(*state)))
        states += [to for to in dict.fromkeys(to for to, _ in moves[-1]) if to not in endings + states]
    step = np.zeros((len(states), len(states) + 3))
    for row, listed in enumerate(moves):
        for to, chance in listed:
            step[row, (endings + states).index(to)] += chance
    ends, stays = step[:, :3], step[:, 3:]
    live = np.linalg.matrix_power(np.eye(len(states)) + stays, len(states)) @ ends.sum(axis=1) > 0
    if not live[0]:
        return [0, 0, 0, 1, None]
    visits = np.linalg.inv(np.eye(live.sum()) - stays[live][:, live])
    ended = visits @ ends[live]
    return [*ended[0], 1 - ended[0].sum(), (visits @ ended.sum(axis=1))[0] / ended[0].sum()]


def summary(found):
    return [found.attacker_wins, found.defender_wins, found.both_fall, found.stalemate, found.mean_exchanges]


def nearly_down(rules, health):
    """Figures with little Health left, since the naive solver plays every pair of states."""
    return figures(rules=rules).map(lambda figure: evolve(figure, health=min(figure.health, health)))


@examples(0.2)
@given(st.data(), D20_RULES, CHOICES, SUPPORT, st.booleans())
def test_duels_agree_with_a_naive_solver(data, rules, choices, support, charging):
    attacker, defender = data.draw(nearly_down(rules, 2)), data.draw(nearly_down(rules, 2))
    how = {"rules": rules, "choices": choices, "support": support, "charging": charging}
    exact = allowed(odds.duel, attacker, defender, **how)
    assert summary(exact) == approx(naive_brawl([attacker], [defender], **how), abs=1e-9)


@examples(0.1)
@given(st.data(), D20_RULES, CHOICES, st.sampled_from([(2, 1), (1, 2)]), st.booleans())
def test_brawls_agree_with_a_naive_solver(data, rules, choices, sizes, charging):
    sides = [[data.draw(nearly_down(rules, 1)) for _ in range(size)] for size in sizes]
    how = {"rules": rules, "choices": choices, "charging": charging}
    exact = allowed(odds.brawl, *sides, **how)
    assert summary(exact) == approx(naive_brawl(*sides, most=12, **how), abs=1e-9)


def test_a_brawl_with_wounds_agrees_with_a_naive_solver():
    sides = [fg.figure("Thug", health=2), fg.figure("Thief", health=1)], [fg.figure("Knight", health=2)]
    assert summary(odds.brawl(*sides)) == approx(naive_brawl(*sides, most=50), abs=1e-9)


def assert_lengths(exact, sampled):
    if sampled.mean_exchanges and sampled.stalemate < 0.9:
        low, high = sampled.interval("mean_exchanges")
        assert sampled.mean_exchanges == approx(exact.mean_exchanges, abs=1.5 * (high - low) + 0.01)


@examples(0.6)
@given(st.data(), rulesets(), CHOICES, SUPPORT, st.booleans())
def test_sampled_duels_agree_with_exact(data, rules, choices, support, charging):
    pair = data.draw(figures(rules=rules)), data.draw(figures(rules=rules))
    how = {"rules": rules, "choices": choices, "support": support, "charging": charging}
    assert_lengths(*exact_and_sampled(odds.duel, *pair, **how))


@examples(0.3)
@given(st.data(), rulesets(), CHOICES, st.sampled_from([(2, 1), (1, 3), (2, 2)]), st.booleans())
def test_sampled_brawls_agree_with_exact(data, rules, choices, sizes, charging):
    sides = [[data.draw(nearly_down(rules, 6)) for _ in range(size)] for size in sizes]
    assert_lengths(*exact_and_sampled(odds.brawl, *sides, rules=rules, choices=choices, charging=charging))


@pytest.mark.parametrize("resolver", [fg.fight, fg.shoot, fg.cast])
@examples(0.4)
@given(st.data(), rulesets(), CHOICES, dice())
def test_resolvers_repeat_for_a_seed_and_change_no_input(resolver, data, rules, choices, dice):
    first = data.draw(figures(rules=rules, shooter=resolver is fg.shoot, spellcaster=resolver is fg.cast))
    second = [data.draw(figures(rules=rules))]
    if resolver is fg.cast:
        spell = first.spells[0].spell
        second = [spell] if spell.magic.aim in ("nobody", "self", "pair") else [spell, *second]
    before, same_dice = copy.deepcopy((first, second)), copy.copy(dice)
    result = allowed(resolver, first, *second, dice=dice, rules=rules, choices=choices)
    assert (first, second) == before
    assert result == resolver(first, *second, dice=same_dice, rules=rules, choices=choices)


def test_strategies_name_the_extra_that_they_need():
    program = "import sys; sys.modules['hypothesis'] = None; import frostgrave_rules.interpret.strategies"
    assert "testing extra" in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr

"""With triggers, support words and saves, the exact odds still agree with the resolver that they stand for."""

import random
from collections import Counter, defaultdict
from math import sqrt

import pytest
from pytest import approx

import frostgrave_rules as fg
from frostgrave_rules import odds

RULES = fg.ruleset(books=["all"], critical_hits=True, wounded=True)
# Each figure has one thing from each list.
BLOWS = [
    "Horned Helmet",
    "Sword of Woe",
    "Soulchill Blade",
    "Vampire Blade",
    "Flint Hand Weapon",
    "Coup de Grâce",
    "Poison Reservoir",
    "Dancing Blade",
]
SAVES = [
    "Soul Shield Pendant",
    "Potion of Persistence",
    "Fire Heart Gemstone",
    "Heartshield Amulet",
    "Brace",
    "Dodge",
    "Toughened Robes",
    "Mask of Many Faces",
]
TRAITS = [
    "Burning",
    "Lava Splash",
    "Melt Weapon",
    "Suicide Attack",
    "Swarm",
    "Two-Headed",
    "Supporting Figure Maximum",
    "Partial Immunity to Normal Damage",
]
DUELS = 300


def question(seed, health):
    """Between them the first four seeds give out everything."""
    shuffler, picker = random.Random(seed // 4), random.Random(seed)
    kits = list(zip(*[shuffler.sample(each, len(each)) for each in (BLOWS, SAVES, TRAITS)], strict=True))
    figures = [
        fg.figure("Thug", items=[blow, save], traits=[trait], health=health, id=blow, rules=RULES)
        for blow, save, trait in kits[seed % 4 :: 4]
    ]
    support = picker.randint(0, 3), picker.randint(0, 2)
    return figures, {"support": support, "rules": RULES, "choices": fg.Advised()}


def exchanges(attacker, defender, **terms):
    def resolve(dice):
        done = fg.fight(attacker, defender, dice=dice, **terms)
        return done.attacker, done.defender, done.damage_to_attacker, done.damage_to_defender

    found = odds.of(resolve)
    return list(zip(found.values, found.chances, strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_an_exchange_is_every_way_that_the_resolver_can_go(seed):
    figures, terms = question(seed, health=5)
    exact, truth = odds.fight(*figures, charging=True, **terms), exchanges(*figures, charging=True, **terms)
    assert exact.kill == approx(sum(chance for (_, defender, *_), chance in truth if not defender.health))
    for place, found in (2, exact.damage_to_attacker), (3, exact.damage_to_defender):
        expected = defaultdict(float)
        for outcome, chance in truth:
            expected[outcome[place]] += chance
        assert dict(zip(found.values, found.chances, strict=True)) == approx(dict(expected))


def duel(figures, dice, terms):
    """Who is left standing, and after how many exchanges."""
    figures, count = list(figures), 0
    while all(each.health for each in figures):
        side = count % 2
        turn = terms | {"support": terms["support"][:: 1 - 2 * side], "charging": not count}
        done = fg.fight(figures[side], figures[1 - side], dice=dice, **turn)
        figures[side], figures[1 - side], count = done.attacker, done.defender, count + 1
    return tuple(bool(each.health) for each in figures), count


@pytest.mark.parametrize("seed", range(4, 8))
def test_a_duel_ends_as_the_resolver_ends_it(seed):
    (figures, terms), dice = question(seed, health=2), fg.SeededDice(seed)
    exact = odds.duel(*figures, charging=True, **terms)
    endings, lengths = zip(*[duel(figures, dice, terms) for _ in range(DUELS)], strict=True)
    seen = Counter(endings)
    chances = {(True, False): exact.attacker_wins, (False, True): exact.defender_wins, (False, False): exact.both_fall}
    for ending, chance in chances.items():
        assert seen[ending] == approx(chance * DUELS, abs=4 * sqrt(chance * (1 - chance) * DUELS) + bool(chance))
    mean = sum(lengths) / DUELS
    assert mean == approx(exact.mean_exchanges, abs=4 * sqrt(sum((n - mean) ** 2 for n in lengths)) / DUELS)


def test_a_duel_with_a_save_is_exactly_the_chain_of_its_exchanges():
    terms = {"support": (0, 0), "rules": RULES, "choices": fg.Advised()}
    ours = fg.figure("Thug", items=["Soul Shield Pendant"], traits=["Swarm"], health=2, rules=RULES)
    theirs = fg.figure("Thief", traits=["Melt Weapon"], health=1, rules=RULES)
    known, standing, wins = {}, {(ours, theirs): 1.0}, 0.0
    while sum(standing.values()) > 1e-12:  # neither gains by attacking, so the turns need not alternate
        before, standing = standing, defaultdict(float)
        for pair, reached in before.items():
            known[pair] = known.get(pair) or exchanges(*pair, **terms)
            for (first, second, *_), chance in known[pair]:
                if first.health and second.health:
                    standing[first, second] += reached * chance
                elif first.health:
                    wins += reached * chance
    assert len(known) > 2
    assert odds.duel(ours, theirs, **terms).attacker_wins == approx(wins, abs=1e-9)

"""Ghost Archipelago: supplied values, crews, a Heritor's duel, and random games."""

from functools import cache
from random import Random

import pytest
import random_games
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import campaign, game, odds, warbands
from frostgrave_rules.catalog import verifying
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.interpret.cases import SHIPPED
from frostgrave_rules.storage.packs import as_pack

PACK = fg.load_pack(SHIPPED / "ghost" / "made_up.toml")
BARE, RULES = fg.ruleset("ghost"), fg.ruleset("ghost", books=[PACK])
ABILITIES = [each.name.removesuffix(" (X)") for each in fg.entries("abilities", rules=BARE)]
SPELLS = ["Pit", "Parapet", "Earth Blood", "Bark"]
TRINKETS = ["Ring of Will", "Eyestone"]


def crew(abilities=ABILITIES[:5], spells=SPELLS, **more):
    return warbands.crew(abilities, "Earth", spells, **{"gold": 250, "rules": RULES} | more)


def test_it_has_thirty_abilities_and_thirty_spells_which_name_only_real_things():
    assert (len(ABILITIES), len(BARE.content.spells)) == (30, 30)
    real = verifying.real_facts(BARE.content)
    for entry in [each for kind, shelf in shelves(BARE).items() if kind != "ability" for each in shelf]:
        verifying.verify(entry, BARE.content, real)
        assert entry.status == "resolved" or entry.left


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fg.figure("Heritor", rules=BARE), "move, fight, shoot, armour, will, health of Heritor"),
        (lambda: fg.figure("Crewman", stats={"will": 0}, rules=BARE), "the health of Standard Crewman"),
        (lambda: fg.figure("Warden", school="Earth", spells=["Pit"], rules=BARE), "casting number of Pit"),
        (lambda: warbands.hire(crew(), "Trapper"), "cost of Trapper"),
        (lambda: as_pack({"name": "Mine", "supply": [{"name": "Heriter", "cost": 1}]}), "Heritor"),
        (lambda: as_pack({"name": "Mine", "supply": [{"name": "Tiger", "stats": {"health": 0}}]}), "health"),
        (lambda: as_pack({"name": "Mine", "supply": [{"name": "Pit", "casting_number": 0}]}), "casting_number"),
        (lambda: fg.ruleset(books=[PACK]), 'needs the edition "ghost"'),
        (lambda: fg.ruleset("ghost", books=["The Red King"]), "belongs to Frostgrave"),
        (lambda: fg.ruleset("ghost", secret_passages=True), "belongs to Frostgrave"),
        (lambda: fg.figure("Archer", traits=["Ironskin (0)"], rules=BARE), "at least 1"),
        (lambda: warbands.start("Earth", SPELLS, rules=RULES), "warbands.crew"),
        (lambda: campaign.after_game(crew(), campaign.WarbandReport(), dice=fg.SeededDice(1)), "left to the players"),
        (lambda: crew(ABILITIES[:4]), "five different abilities"),
        (lambda: crew([ABILITIES[0], *ABILITIES[:4]]), "five different abilities"),
        (lambda: crew(raised="armour"), "other than Armour"),
        (lambda: crew(spells=["Pit", "Parapet", "Snare", "Bark"]), "not 2 and 2"),
        (lambda: crew(warden_items=["Light Armour"]), "no armour"),
        (lambda: crew(heritor_items=["Staff"] * 6), "6 item slots and has 5"),
        (lambda: crew(heritor_items=["Hurled Debris"]), "cannot carry"),
        (lambda: crew(heritor_items=TRINKETS, rules=fg.ruleset("ghost", books=[PACK], one_magic_item=True)), "2 magic"),
        (lambda: warbands.hire(crew(gold=300), "Boarhound"), "level 10"),
        (lambda: warbands.hire(crew(gold=50), "Savage"), "50gc more"),
    ],
)
def test_a_refusal_names_its_cause(call, message):
    with pytest.raises(fg.RulesError, match=message):
        call()


def test_a_crew_has_four_specialists_at_most_and_is_saved_with_its_pack():
    built = crew(raised="fight", heritor_items=["Hand Weapon", "Shield", "Light Armour"])
    assert str(fg.effective_stats(built.wizard, rules=RULES)) == "M6 F+3 S+1 A12 W+2 H20"
    assert [each.value for each in built.wizard.traits] == ["3", "5", "5", "5", "5"]
    for _ in range(4):
        built = warbands.hire(built, "Archer")
    with pytest.raises(fg.RuleViolation, match="5 specialists"):
        warbands.hire(built, "Archer")
    assert built.gold == 50 and fg.loads(fg.dumps(built)) == built


def test_a_warhound_takes_no_crewmans_place():
    built = crew()
    for each in ["Crewman"] * 8 + ["Warhound"]:
        built = warbands.hire(built, each)
    assert (len(built.soldiers), built.gold) == (9, 0)


def test_two_of_a_herbalists_slots_are_for_herbs():
    def problems(*items):
        herbalist = fg.figure("Herbalist", id="herbalist", items=items, rules=RULES)
        return [each.kind for each in warbands.check(evolve(crew(), soldiers=(herbalist,)))]

    assert (problems("Eyestone", "Riproot", "Gillivourt"), problems(*TRINKETS)) == ([], ["too_many_items"])


def test_a_stat_roll_says_that_its_naturals_are_frostgraves():
    def listed(**options):
        rules = fg.ruleset("ghost", **options)
        return fg.stat_roll("Archer", "will", 25, dice=fg.ScriptedDice([20]), rules=rules).unmodelled

    assert listed()[0].startswith("Stat Rolls:") and not listed(naturals_decide_stat_rolls=False)


def test_the_built_in_crews_are_legal():
    assert [warbands.check(warbands.builtin(each, rules=RULES)) for each in RULES.content.schools] == [()] * 5


class Always:
    def choose(self, decision):
        return decision.kind == "utilize" or decision.default


def test_a_duel_matches_a_calculation_by_hand():
    """Both have F+2 and A10, so a die of n that is not beaten does n - 8. Crushing Blow is tried whenever it tells."""

    def exchange(tried):
        """Each chance, with the damage to the two, and whether there was an attempt."""
        works = (18 - 3 * tried) / 20
        for die in range(1, 21):
            for other in range(1, 21):
                taken = max(other - 8, 0) * (other >= die)
                if die >= other and die > 5:
                    yield works / 400, taken + 1, die - 5, True
                    yield (1 - works) / 400, taken + 3, max(die - 8, 0), True
                else:
                    yield 1 / 400, taken, 0, False

    @cache
    def turn():
        """The same, merged, for a Heritor who has made no attempt in this turn and for one who has."""
        merged = [{}, {}]
        for tried in (0, 1):
            for chance, *result in exchange(tried):
                merged[tried][*result] = merged[tried].get((*result,), 0) + chance
        return merged

    @cache
    def first_of_turn(ours, theirs):
        if ours <= 0 or theirs <= 0:
            return float(ours > 0)
        idle = turn()[0][0, 0, False]
        first = sum(p * second_of_turn(ours - a, theirs - b, t) for (a, b, t), p in turn()[0].items() if a or b)
        second = sum(p * first_of_turn(ours - a, theirs - b) for (a, b, _), p in turn()[0].items() if a or b)
        return (first + idle * second) / (1 - idle**2)

    @cache
    def second_of_turn(ours, theirs, tried):
        if ours <= 0 or theirs <= 0:
            return float(ours > 0)
        return sum(p * first_of_turn(ours - a, theirs - b) for (a, b, _), p in turn()[tried].items())

    heritor = fg.figure("Heritor", traits=["Crushing Blow (3)"], rules=RULES)
    exact = odds.duel(heritor, "Crewman", rules=RULES, choices=Always())
    assert exact.attacker_wins == pytest.approx(first_of_turn(20, 10), abs=1e-9)
    sampled = odds.duel(heritor, "Crewman", rules=RULES, choices=Always(), trials=40_000, seed=1)
    assert sampled.attacker_wins == pytest.approx(exact.attacker_wins, abs=0.01)
    assert any("never uses its Crushing Blow" in each for each in odds.duel(heritor, "Crewman", rules=RULES).notes)


def test_a_volley_counts_utilization_rolls_afresh_in_each_turn():
    heritor = fg.figure("Heritor", traits=["Catch Missile (1)"], rules=RULES)
    assert odds.volley("Archer", heritor, turns=3, rules=RULES, choices=Always()).health.mean == 17


def opening(number, turn_limit):
    """Three games in a row have every ability between them."""
    random = Random(number)
    switches = {name: random.random() < 0.5 for name in ("wounded", "critical_hits")}
    rules = fg.ruleset("ghost", books=[PACK], traps=True, turn_limit=turn_limit, **switches)
    things = [each for each in rules.content.items if each.slots]
    crews = []
    for player in range(2):
        built = warbands.builtin(random.choice(rules.content.schools), rules=rules)
        traits = [f"{name} (3)" for name in ABILITIES[(2 * number + player) % 6 :: 6]]
        heritor = fg.figure("Heritor", id="heritor", traits=traits, items=random.sample(things, 5), rules=rules)
        trapper = fg.figure("Trapper", id="trapper", items=random.sample(things, 2), rules=rules)
        crews.append(evolve(built, wizard=heritor, soldiers=(built.soldiers[0], trapper)))
    return game.start(crews, game.ruins(number, width=20, depth=20), rules=rules)


@pytest.mark.parametrize("number", range(3))
def test_a_random_game_keeps_the_invariants(number):
    last, _ = random_games.play_checked(opening(number, 2), number, thoroughness=0.02)
    assert any(each.startswith("Turn order:") for each in last.unmodelled)

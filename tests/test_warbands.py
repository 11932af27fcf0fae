"""Building and checking warbands. Chapter one's rules are also pinned by the shipped cases."""

import pytest
from attrs import astuple, evolve
from hypothesis import given

import frostgrave_rules as fg
from frostgrave_rules import warbands
from frostgrave_rules.interpret import strategies
from frostgrave_rules.storage.typed_warbands import typed_warband

SPELLS = ["Bone Dart", "Raise Zombie", "Steal Health", "Slow", "Leap", "Curse", "Wall", "Push"]
SCHOOLS = [school.name for school in fg.entries("school")]


def new(*hired):
    band = warbands.start("Necromancer", SPELLS)
    for who in hired:
        band = warbands.hire(band, who)
    return band


def veteran(wizard=None, **keys):
    return typed_warband({"games": 1, "gold": 1000, "wizard": {"school": "Witch", **(wizard or {})}, **keys}, "test")


def line(figure):
    return astuple(fg.effective_stats(figure))


def kinds(band):
    return [problem.kind for problem in warbands.check(band)]


def test_the_apprentice_has_its_own_injuries_and_not_the_wizards():
    band = veteran({"injuries": ["Smashed Leg", "Crushed Arm"]}, apprentice={"injuries": ["Psychological Scars"]})
    assert line(band.wizard) == (4, 1, 0, 10, 4, 14)
    assert line(band.apprentice) == (6, 0, 0, 10, 1, 12)


def test_a_new_apprentice_follows_the_wizards_actual_stats_and_level():
    band = veteran({"stats": {"fight": 4, "health": 16}, "injuries": ["Crushed Arm"]}, level=40)
    band = warbands.hire(band, "Apprentice")
    assert (line(band.apprentice), band.gold) == ((6, 2, 0, 10, 2, 14), 500)


def test_stats_have_no_floor_at_zero():
    band = veteran(apprentice={"injuries": ["2 x Crushed Arm", "Lost Fingers"]})
    assert line(band.apprentice)[1:3] == (-2, -1)


def test_lost_toes_leaves_move_alone():
    assert line(veteran({"injuries": ["Lost Toes"]}).wizard)[0] == 6


def test_a_soldiers_armour_counts_once():
    band = new("Knight")
    assert line(band.member("Knight")) == (5, 4, 0, 13, 1, 12)
    for item, armour in (("Shield (+1 Armour)", 14), ("Heavy Armour (Elemental Absorption)", 13)):
        knight = warbands.give(warbands.store(band, item), "Knight", item).member("Knight")
        assert line(knight) == (5, 4, 0, armour, 1, 12)


def test_an_item_changes_one_soldier_and_can_be_taken_back():
    sword = "Hand Weapon (+1 Fight)"
    before = warbands.store(new("Thug", "Thug"), sword)
    after = warbands.give(before, "Thug 2", sword)
    assert ([line(each)[1] for each in after.soldiers], after.vault) == ([2, 3], ())
    assert warbands.take(after, "Thug 2", sword) == before
    assert warbands.dismiss(after, "Thug 2").vault == before.vault


@pytest.mark.parametrize("spells", [[*SPELLS[:7], "Elemental Bolt"], [*SPELLS, "Glow"], [*SPELLS[:7], "Wall"]])
def test_a_neutral_pick_is_used_up(spells):
    with pytest.raises(fg.RuleViolation, match="Choosing Spells"):
        warbands.start("Necromancer", spells)
    assert set(kinds(warbands.start("Necromancer", spells, strict=False))) == {"starting_spells"}


def test_every_problem_is_reported_at_once_and_odds_still_work():
    band = veteran({"items": ["Dagger", "Shield"]}, gold=-5, soldiers=["9 x Knight"])
    assert kinds(band) == ["too_many_soldiers", "too_many_specialists", "cannot_carry", "overspent"]
    assert fg.odds.duel(band.soldiers[0], "Thug").attacker_wins == fg.odds.duel("Knight", "Thug").attacker_wins


def test_an_illegal_warband_can_change_but_not_get_worse():
    band = veteran(soldiers=["5 x Knight"])
    assert kinds(warbands.hire(band, "Thug")) == ["too_many_specialists"]
    with pytest.raises(fg.RuleViolation, match="specialists"):
        warbands.hire(band, "Archer")


def test_an_inns_extra_soldier_stays_at_home():
    band = warbands.hire(veteran(base="Inn", soldiers=["4 x Archer", "4 x Thug"]), "Knight")
    assert [each.name for each in band.members if each not in band.fielded] == ["Knight"]
    assert band.member("Knight") in warbands.leave_at_home(band, ["Archer 2"]).fielded
    for home in (["Thug 2"], [], ["wizard"], ["Knight", "Archer 2"]):
        with pytest.raises(fg.RuleViolation):
            warbands.leave_at_home(band, home)


def test_an_apprentice_out_of_step_is_reported():
    band = new("Apprentice")
    pupil = evolve(band.apprentice, spells=(), stats=band.wizard.stats)
    assert kinds(evolve(band, apprentice=pupil)) == ["apprentice_stats", "apprentice_spells"]


@pytest.mark.parametrize("school", SCHOOLS)
def test_a_built_in_warband_is_legal_and_full(school):
    band = warbands.builtin(school)
    assert (kinds(band), band.wizard.school.name, len(band.members)) == ([], school, 10)
    assert 0 <= band.gold == 400 - sum(each.type.cost for each in band.members[1:])


def test_random_warbands_follow_their_seed():
    bands = [warbands.random(dice=fg.SeededDice(seed)) for seed in range(60)]
    assert bands[7] == warbands.random(dice=fg.SeededDice(7))
    assert len(set(bands)) == 60
    assert {band.wizard.school.name for band in bands} == set(SCHOOLS)
    assert all(len(band.members) == 10 and not kinds(band) for band in bands)


@pytest.mark.parametrize(
    "options",
    [
        {"starting_gold": 0},
        {"starting_gold": 5000, "most_soldiers": 30, "most_specialists": 0},
        {"most_soldiers": 0},
        {"most_fight": 0, "most_health": 1, "lowest_casting_number": 20},
    ],
)
def test_a_random_warband_keeps_house_rules(options):
    rules = fg.ruleset(**options)
    band = warbands.random(dice=fg.SeededDice(1), school="Witch", rules=rules)
    assert (warbands.check(band, rules=rules), len(band.soldiers)) == ((), rules.options.most_soldiers)


@given(strategies.rulesets(), strategies.dice())
def test_a_random_warband_is_legal_under_any_rules(rules, dice):
    assert warbands.check(warbands.random(dice=dice, rules=rules), rules=rules) == ()


BAND = new("Apprentice", "Thug", "Thug")
CALLS = {
    warbands.start: {"school": "Necromancer", "spells": SPELLS, "name": "", "called": "", "items": [], "strict": True},
    warbands.hire: {"warband": BAND, "who": "Thief", "called": "Al", "strict": True},
    warbands.add_creature: {"warband": BAND, "creature": "Bear", "permanent": True, "caster": "wizard"},
    warbands.dismiss: {"warband": BAND, "who": "Thug 2"},
    warbands.leave_at_home: {"warband": BAND, "soldiers": []},
    warbands.give: {"warband": BAND, "who": "wizard", "item": "Dagger"},
    warbands.take: {"warband": BAND, "who": "wizard", "item": "Hand Weapon"},
    warbands.store: {"warband": BAND, "item": "Fate Stone"},
    warbands.check: {"warband": BAND},
    warbands.builtin: {"school": "Witch"},
    warbands.random: {"dice": fg.SeededDice(1), "school": "Witch"},
}


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_bad_arguments(call):
    call(**CALLS[call])
    for name in (*CALLS[call], "rules"):
        for bad in (3.5, [[]], "x" * 500, object()):
            with pytest.raises(fg.RulesError) as caught:
                call(**CALLS[call] | {name: bad})
            assert isinstance(caught.value, ValueError), name


@pytest.mark.parametrize(
    "change",
    [
        lambda: warbands.hire(BAND, "Apprentice"),
        lambda: warbands.hire(BAND, "Wizard"),
        lambda: warbands.hire(BAND, "Bear"),
        lambda: new("Knight", "Knight", "Knight", "Knight"),
        lambda: warbands.add_creature(BAND, "Zombie"),
        lambda: warbands.dismiss(BAND, "wizard"),
        lambda: warbands.give(BAND, "wizard", "Fate Stone"),
        lambda: warbands.take(BAND, "Thug 2", "Hand Weapon"),
        lambda: warbands.start("Necromancer", SPELLS, items=["Fate Stone"]),
    ],
)
def test_a_change_that_breaks_a_rule_is_refused(change):
    with pytest.raises(fg.RuleViolation):
        change()


def test_carrier_pigeons_cheapen_later_hires_only():
    veteran = evolve(fg.warbands.builtin("Witch"), games=1, gold=200, soldiers=())
    veteran = fg.warbands.hire(veteran, "Archer")
    housed = evolve(veteran, base=fg.entry("location", "Inn"), resources=(fg.entry("resource", "Carrier Pigeons"),))
    assert fg.warbands.hire(fg.warbands.hire(housed, "Archer"), "Thug").gold == 200 - 75 - 65 - 0

"""Spells and items in which several rules meet. A wizard is Fight +2, Armour 10, Will +4 and Health 14."""

import pytest
from attrs import evolve
from resolving import CRITICALS, RULES, Player, charm, figure, happened, names, on, play, refusal, thug, wizard

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.figures import Situation
from frostgrave_rules.model.magic import Aim, Band, Deed, Magic, Resist, Step
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve import adapting
from frostgrave_rules.resolve.acts import Progress
from frostgrave_rules.resolve.casting import Casting
from frostgrave_rules.resolve.workings import Aimed

REFLECTS = {"add": 16, "to": "reflects_on"}
CASTING = {"when": ("casting",)}


def spell(name):
    return fg.entry("spell", name, rules=RULES)


def cast(name, *given, dice, by=(), **more):
    return play(fg.cast, wizard(name, *by), name, *given, dice=dice, **more)


def wand(**magic):
    return evolve(charm(name="Wand"), use=Magic(**magic))


def use(item, target=None, *, dice, by=(), **more):
    return play(fg.use, thug(*by, items=[item]), item, target, dice=dice, **more)


def critically(name, *given, dice, **more):
    return cast(name, *given, dice=dice, options=CRITICALS, **more)


# The caster


def test_only_a_spell_that_a_mutation_gives_is_granted():
    caster = wizard("Heal", {"add": 3, "to": "roll", "when": ["granted"]}, mutations=[979])
    assert play(fg.cast, caster, "Heal", dice=[15]).casting_roll == 15


def test_a_spell_with_no_range_can_be_given_a_limit_but_not_lengthened():
    anywhere = evolve(spell("Curse"), magic=evolve(spell("Curse").magic, range=None))
    short, long = (wizard("Curse", {verb: 3, "to": "spell_range"}) for verb in ("at_most", "add"))
    assert refusal(fg.cast, short, anywhere, thug(), distance=4) == "Range"
    assert play(fg.cast, short, anywhere, thug(), distance=3, dice=[15]).target.effects
    assert play(fg.cast, long, anywhere, thug(), distance=40, dice=[15]).target.effects


def test_what_a_summoning_may_bring_in_place_of_the_usual():
    caster = wizard("Raise Zombie", {"flag": "summons_instead", "when": ["casting", "out_of_game", "foe:wraith"]})
    assert adapting.stand_ins(spell("Raise Zombie"), [caster], RULES) == {"Wraith"}
    assert adapting.stand_ins(spell("Raise Zombie"), [caster], fg.ruleset(books=["all"], **CRITICALS)) == {
        "Wraith",
        "Ghoul",
    }
    brought = [
        play(fg.cast, caster, "Raise Zombie", out_of_game=each, dice=[15]).consequences[0] for each in (True, False)
    ]
    assert [each.what for each in brought] == ["Wraith", "Zombie"]
    assert str(brought[0]).startswith("Raise Zombie: Wraith ")


def test_a_casting_roll_knows_its_first_target_alone():
    rule, targets = {"add": 3, "to": "roll", "when": ["casting", "foe:undead"]}, ["Thug", "Zombie"]
    assert cast("Elemental Ball", targets=targets, by=[rule], dice=[15, 1, 9, 1, 9]).casting_roll == 15


def test_a_broken_will_and_a_near_target_both_count():
    rules = [{"add": -5, "to": "will"}, {"add": 6, "to": "near_within"}]
    rules += [{"add": amount, "to": "roll", "when": [fact]} for amount, fact in ((1, "broken_will"), (2, "near"))]
    assert cast("Curse", thug(), by=rules, distance=6, dice=[15]).casting_roll == 15 + 1 + 2


def test_reading_a_scroll_rolls_no_natural_and_offers_no_gamble():
    rules = on("rolls", {**CASTING, "natural": (1,)}, damage=3), {"offer": "gamble", "amount": 1}
    player, reader = Player(), figure("Wizard", *rules, items=["Scroll of Heal"], spells={"Leap": 10}, health=5)
    assert play(fg.cast, reader, "Heal", dice=[], choices=player).damage_to_caster == 0
    assert not player.asked


def test_a_gamble_is_not_advised():
    player = Player()
    assert cast("Heal", by=[{"offer": "gamble", "amount": 1}], dice=[15], choices=player).casting_roll == 15
    assert player.asked["gamble"].source == "Charm"


def test_a_scroll_that_is_only_carried_is_not_drawn_on():
    (scroll,) = figure("Wizard", items=["Scroll of Heal"]).items
    scroll = evolve(scroll, triggers=(on("rolls", {"when": ("casting", "drawn_on")}, damage=3),))
    assert play(fg.cast, wizard("Heal", items=[scroll]), "Heal", dice=[15]).damage_to_caster == 0


def test_a_scroll_is_not_offered_to_save_a_spell_that_cannot_work():
    caster, options = wizard("Mind Control", items=["Scroll of Mind Control"]), {"immunity_fails_casting": True}
    immune = thug(traits=["Immune to Mind Control"])
    assert play(fg.cast, caster, "Mind Control", immune, dice=[9], choices=Player(), options=options).caster.items


def test_each_trigger_of_a_casting_has_its_turn():
    rules = on("rolls", {**CASTING, "natural": (1,)}, damage=5), on("rolls", {**CASTING, "optional": True}, damage=2)
    caster = wizard("Leap", *rules, on("rolls", CASTING, damage=1, spends=True), charges=3)
    for player, lost in ((Player(), 2 + 1), (Player(trigger=False), 1)):
        result = play(fg.cast, caster, "Leap", thug(), dice=[15], choices=player)
        assert (result.damage_to_caster, result.caster.items[0].charges) == (lost, 2)


def test_a_fumble_that_attacks_its_caster_is_magic_and_elemental():
    rules = [{"add": 5, "to": "fumble_attack"}, {"add": 3, "to": "armour", "when": ["magic", "elemental"]}]
    result = cast("Heal", by=[*rules, on("activates")], dice=[1, 12, 1])
    assert result.damage_to_caster == 1 + (12 + 5 - 10 - 3)  # and 1 for failing by 9


@pytest.mark.parametrize(
    ("rules", "charges", "most"),
    [([{"add": 1, "to": "empowering_cost"}], None, 7 // 2), ([{"offer": "power"}, {"flag": "sole_power"}], 1, 1)],
)
def test_empowering_with_dear_health_or_none(rules, charges, most):
    player = Player()
    play(fg.cast, wizard("Heal", *rules, charges=charges, health=7), "Heal", dice=[2], choices=player)
    assert player.asked["empower"].answers == tuple(range(most + 1))


def test_what_is_declared_can_be_an_entry_or_be_left_to_the_first_form():
    assert [each.spell for each in cast("Draining Word", declare=spell("Leap"), dice=[15]).caster.effects] == ["Leap"]
    holder = thug(items=["Dagger"])
    assert cast("Decay", holder, declare=holder.items[0], dice=[15]).target.items[0].ruined
    assert names(cast("Animal Form", dice=[15]).caster.effects) == ["Bat Form"]


def test_a_list_of_one_cover_is_for_one_target():
    assert not cast("Bone Dart", thug(), cover=["heavy"], dice=[15, 9, 9]).targets[0].hit


def test_an_area_is_not_aimed_into_a_combat():
    with pytest.raises(fg.RulesError, match="in_combat_with"):
        cast("Elemental Ball", thug(), in_combat_with=[thug()], dice=[])


def test_beauty_does_not_stand_in_the_way_of_help():
    assert cast("Heal", thug(effects=["Beauty"], health=2), dice=[15]).target.health == 7


def test_a_spell_that_shoots_into_a_combat_needs_the_roll_for_any_beauty_in_it():
    assert not cast("Bone Dart", thug(), in_combat_with=[thug(effects=["Beauty"])], dice=[2]).success


def test_casting_in_combat_takes_a_charge_only_if_nothing_allows_it_freely():
    orb, free = charm({"flag": "casts_in_combat"}, name="Amulet", charges=3), charm({"flag": "casts_in_combat"})
    for items, left in (([orb], 2), ([orb, free], 3)):
        caster = wizard("Heal", items=items)
        casting = Casting.checked(caster, "Heal", Aimed(None, (), (), "none", 0, False, None), 0, None, False, RULES)
        done = evolve(casting, facts=("in_combat",)).attempt(Chance(fg.ScriptedDice([15])), Progress(caster))
        assert done.user.items[0].charges == left


def test_more_targets_are_only_for_a_spell_that_a_reading_holds_to_one():
    caster = wizard("Elemental Ball", {"add": 1, "to": "spell_targets"})
    assert len(play(fg.cast, caster, "Elemental Ball", targets=["Thug"] * 3, dice=[9]).targets) == 3


def test_a_beast_minds_the_glamour_that_is_for_beasts_after_one_that_is_not():
    plain = fg.figure("Thug", effects=["Beauty"]).effects[0].lasting
    wild = evolve(plain, ignored_by=(), clauses=(*plain.clauses, *charm({"flag": "entrances_beasts"}).clauses))
    beast = figure("Bear", items=["Bow"])
    assert not play(fg.shoot, beast, thug(effects=["Beauty"]), in_combat_with=[thug(effects=[wild])], dice=[2]).hit


def test_in_first_edition_beauty_guards_against_a_harmful_area_that_would_work_on_another():
    rules = fg.ruleset("1e")
    blast = fg.entry("spell", "Elemental Ball", rules=rules)
    caster, plain, fair = (
        fg.figure(name, rules=rules, **more)
        for name, more in (("Wizard", {"spells": {blast.name: 10}}), ("Thug", {}), ("Thug", {"effects": ["Beauty"]}))
    )
    hurting = Magic(aim=Aim.AREA, resist=Resist(), deeds=(Deed(do="damage", amount=1),))
    for magic, target, roll in (
        (hurting, fair, "Will Roll against Beauty"),
        (hurting, plain, "Casting Roll for Elemental Ball"),
        (evolve(hurting, resist=None), fair, "Casting Roll for Elemental Ball"),
    ):
        result = fg.cast(caster, evolve(blast, magic=magic), targets=[target], dice=fg.ScriptedDice([2]), rules=rules)
        assert happened(result, "roll") == [("caster", roll)]


@pytest.mark.parametrize("criticals", [False, True])
def test_a_caster_among_its_targets_is_listed_as_it_ends(criticals):
    magic = Magic(aim=Aim.PAIR, deeds=(Deed(do="heal", amount=1, to_user=True),))
    caster, both = wizard("Heal", health=5), evolve(spell("Heal"), magic=magic)
    result = play(fg.cast, caster, both, targets=[caster, thug()], dice=[15], options={"casting_criticals": criticals})
    assert result.targets[0].figure.health == result.caster.health == 5 + 2


def test_a_spell_that_needs_no_target_does_not_say_that_it_lacked_one():
    alone = wand(aim=Aim.FOE, deeds=(Deed(do="table", at=Step.ALONE, what="move", text="goes off"),))
    assert not use(alone, dice=[]).unmodelled
    assert not use(wand(), thug(), dice=[]).targets[0].took_effect


def test_a_pair_needs_its_user_only_if_that_is_one_of_them():
    for targets, swaps in ((["Thug"], 0), (["Thug", "Thief"], 1)):
        caster = wizard("Transpose", {"add": 1, "to": "casting_cost"}, health=1)
        assert (
            len(play(fg.cast, caster, "Transpose", targets=targets, dice=[15, 2, 2][: 1 + len(targets)]).consequences)
            == swaps
        )


def test_the_odds_of_damage_by_the_roll_follow_the_casting_roll():
    heal = evolve(spell("Heal"), magic=Magic(aim=Aim.FOE, deeds=(Deed(do="damage_by_roll"),)))
    mean = sum(max(roll, 14) for roll in range(10, 21)) / 20
    assert odds.cast(
        wizard("Heal"), heal, thug({"add": 20, "to": "health"}), rules=RULES
    ).damage_to_target.mean == pytest.approx(mean)


# The target


def test_a_push_is_not_shortened_by_what_lessens_damage():
    result = cast("Push", thug({"add": -3, "to": "damage_taken"}), dice=[15, 5, 1])
    assert [each.inches for each in result.consequences] == [5 + 10 - 10]
    assert str(result.consequences[0]) == 'Push: Thug is pushed away from Wizard (5")'


@pytest.mark.parametrize("do", ["poison", "taint"])
def test_magic_does_not_poison_the_immune(do):
    item, dice = wand(aim=Aim.FOE, deeds=(Deed(do=do, amount=5),)), [15, 1] * (do == "taint")
    assert [use(item, each, dice=dice).target.poisoned for each in ("Thug", "Skeleton")] == [True, False]


def test_healing_by_the_roll_is_changed_by_its_targets_nature():
    item = wand(aim=Aim.FRIEND, casting_roll=12, deeds=(Deed(do="heal_by_roll", amount=2),))
    assert use(item, thug({"add": -2, "to": "healing_taken"}, health=1), dice=[]).target.health == 1 + 6 - 2


def test_an_effect_that_a_deed_lays_has_the_casting_roll():
    assert [each.casting_roll for each in cast("Animal Form", dice=[17]).caster.effects] == [17]


def test_a_decayed_weapon_is_kept_for_after_the_game():
    assert [each.ruined for each in cast("Decay", thug(), dice=[15]).target.gear] == [True]


def test_a_margin_short_of_every_band_brings_the_least():
    bands = (Band(least=3, gives="Imp"), Band(least=9, gives="Wolf"))
    item = wand(deeds=(Deed(do="summon", at=Step.THEN, bands=bands),))
    assert [each.what for each in use(item, dice=[]).consequences] == ["Imp"]


def test_a_figure_that_makes_no_roll_has_not_resisted():
    assert not cast("Leap", thug(), dice=[15]).resisted
    assert not use(wand(aim=Aim.SELF, resist=Resist()), dice=[]).targets[0].resisted
    assert not cast("Mind Control", thug(traits=["Immune to Mind Control"]), dice=[15]).resisted
    choosy = wand(aim=Aim.FOE, resist=Resist(when=("self:undead",)), deeds=(Deed(do="damage", amount=2),))
    assert not use(choosy, thug(), dice=[]).targets[0].resisted


def test_a_wild_creature_resists_unasked_and_anyone_else_is_advised_to():
    item = wand(aim=Aim.FOE, resist=Resist(optional=True, against=10), deeds=(Deed(do="damage", amount=2),))
    assert use(item, "Wolf", dice=[19], choices=Player(resist=False)).targets[0].resisted
    assert use(item, "Thug", dice=[19], choices=Player()).targets[0].resisted


def test_a_bonus_to_resist_spells_is_for_will_rolls_against_spells_alone():
    target = thug({"add": 5, "to": "roll", "when": ["resisting"]})
    item = wand(aim=Aim.FOE, resist=Resist(against=10), deeds=(Deed(do="damage", amount=2),))
    assert use(item, target, dice=[10]).damage_to_target == 2
    assert cast("Earthquake", target, dice=[15, 13]).target.effects  # a Move Roll of 19, against 20


def test_only_spells_are_shrugged_off():
    item, target = wand(aim=Aim.FOE, deeds=(Deed(do="damage", amount=2),)), thug({"add": 10, "to": "shrugs_on"})
    assert use(item, target, dice=[]).damage_to_target == 2
    picky = thug({"add": 10, "to": "shrugs_on", "unless": ["mundane_spell"]})
    assert cast("Steal Health", picky, dice=[15, 10]).damage_to_target == 0
    assert cast("Elemental Bolt", picky, dice=[15, 10]).damage_to_target == 0


def test_each_reaction_to_a_spell_has_its_turn_while_the_target_stands():
    tested = on("rolls", {"when": ("enspelled",), "test": Stat.WILL, "against": 10}, damage=5)
    rules = tested, on("rolls", {"when": ("enspelled",)}, gives="Slow"), {"flag": "pays_health"}
    result = cast("Leap", thug(*rules), dice=[15, 9], choices=Player(empower_will=2))
    assert (result.damage_to_target, names(result.target.effects)) == (2, ["Slow"])
    assert cast("Bone Dart", thug(tested, health=1), dice=[15, 15, 1]).target.health == 0


def test_an_area_does_not_soothe():
    assert (
        cast("Grenade", targets=[thug({"add": 2, "to": "targeted_healing"}, health=5)], dice=[15, 1, 9]).target.health
        == 5
    )


# Spells that are turned


def test_a_shot_that_strays_in_a_combat_can_be_reflected():
    result = cast("Bone Dart", thug(), in_combat_with=[thug(REFLECTS)], dice=[15, 2, 16, 10, 1])
    assert (result.damage_to_caster, [each.damage for each in result.targets]) == (5, [0, 0])


def test_a_shot_that_strays_and_is_not_reflected_strikes_the_right_figure():
    result = cast("Bone Dart", "Knight", in_combat_with=[thug(REFLECTS, REFLECTS)], dice=[15, 2, 15, 10, 1])
    assert [(each.figure.name, each.figure.health) for each in result.targets] == [("Knight", 12), ("Thug", 5)]


def test_a_reflected_spell_is_no_more_an_area_than_it_was():
    result = cast("Bone Dart", thug(REFLECTS), by=[{"add": 3, "to": "armour", "when": ["area"]}], dice=[15, 16, 10, 1])
    assert result.damage_to_caster == 5


def test_a_reflected_transpose_swaps_nobody():
    caster = wizard("Transpose")
    result = play(fg.cast, caster, "Transpose", targets=[caster, thug(REFLECTS)], dice=[15, 16, 2])
    assert not result.consequences


def test_an_item_that_counts_as_a_spell_is_reflected_and_felt_like_one():
    item = wand(spell="Bone Dart", aim=Aim.FOE, deeds=spell("Bone Dart").magic.deeds)
    assert use(item, thug(REFLECTS), dice=[16, 10, 1]).figure.health == 10 - 5
    assert use(item, thug(), by=[on("rolls", {"when": ("cast",)}, damage=1)], dice=[1, 9]).figure.health == 10 - 1
    for when in (["casting"], ["line_of_sight"]):
        barred = thug({"flag": "cannot_cast", "when": when}, items=[item])
        assert refusal(fg.use, barred, item, thug()) == "Charm"


def test_an_item_is_not_used_by_one_who_fails_against_a_glamour():
    item = evolve(wand(aim=Aim.FOE, deeds=(Deed(do="damage", amount=2),)), charges=1, left="Something else.")
    result = use(item, thug(effects=["Beauty"]), dice=[2])
    assert (result.figure.items[0].charges, result.damage_to_target, result.unmodelled) == (1, 0, ())
    assert use(wand(deeds=()), dice=[]).damage_to_target == 0


def test_an_illusion_can_use_an_item_that_it_is_given():
    potion = "Potion of Strength"
    assert play(fg.use, thug({"flag": "illusion"}, items=[potion]), potion, dice=[]).figure.effects


@pytest.mark.parametrize(("distance", "paid"), [(3, 2), (2, 4)])
def test_health_that_is_paid_to_catch_a_spell_is_counted(distance, paid):
    """A Will Roll of 18, against 20 or, within 2 inches, 22. One glove of two is used."""
    target, player = (
        thug({"flag": "pays_health", "when": ["roll:will"]}, items=["Spellcatcher Glove"] * 2),
        Player(empower_will=paid),
    )
    result = cast("Bone Dart", target, distance=distance, dice=[15, 19], choices=player)
    assert (result.damage_to_target, result.target.health) == (paid, 10 - paid)
    assert sorted(each.charges for each in result.target.items[1:]) == [0, 1]


def test_two_things_with_one_reach_or_one_blast_do_not_double_it():
    shielded = thug(items=["Shielding Pendant"] * 2)
    assert refusal(fg.cast, wizard("Elemental Shield"), "Elemental Shield", shielded, distance=13) == "Range"
    caster = wizard("Mind Control", items=["Hypnotic Puppet"] * 2)
    assert play(fg.cast, caster, "Mind Control", thug(), distance=9, dice=[15, 16]).resisted
    orbs = [{"add": 5, "to": "fumble_attack"}] * 2
    assert cast("Heal", by=[*orbs, on("activates")], dice=[1, 12, 1]).damage_to_caster == 1 + (12 + 5 - 10)


# Mounts


def test_a_thrown_rider_drops_its_treasure():
    assert not cast("Control Animal", thug(items=["Horse"], treasure=True), dice=[15, 2]).target.treasure


def test_a_horse_is_under_whatever_surrounds_its_rider():
    calm = Situation(entries=(charm({"add": 5, "to": "will"}),))
    assert cast("Control Animal", evolve(thug(items=["Horse"]), situation=calm), dice=[15, 10]).resisted


# Criticals


def test_a_critical_changes_a_spells_reach_and_keeps_the_rest():
    twists = {each.name: each.success for each in RULES.content.criticals}
    grenade, dart = (adapting.twisted(spell(name).magic, twists[name]) for name in ("Grenade", "Invisibility"))
    assert (grenade.table.radius, grenade.range, dart.range) == (3, spell("Grenade").magic.range, 12)
    assert (
        adapting.twisted(spell("Slow").magic, evolve(twists["Grenade"], instead=())).lasting
        == spell("Slow").magic.lasting
    )


def test_a_penalty_to_will_for_one_casting_is_neither_certain_nor_lasting():
    target = thug({"add": 5, "to": "roll"}, traits=["Undead"])
    result = critically("Destroy Undead", target, dice=[20, 17])  # 17 - 2 + 5 is 20
    assert (result.resisted, result.target) == (True, target)


def test_a_bonus_to_damage_for_one_casting_does_not_last():
    result = critically("Destructive Sphere", targets=[thug()], dice=[20, 8, 1])
    assert (result.damage_to_target, result.caster) == (8 + 5 + 2 - 10, wizard("Destructive Sphere"))


def test_a_spoilt_weapon_loses_its_own_enchantment_and_nothing_else():
    target = thug(effects=["Enchant Weapon", "Strength"])
    assert names(critically("Elemental Hammer", target, dice=[1]).target.effects) == ["Strength"]


def test_a_critical_that_shoots_into_a_combat_says_that_it_cannot_stray():
    for combat in ([], [thug()]):
        listed = odds.cast(
            wizard("Blinding Light"),
            "Blinding Light",
            thug(),
            in_combat_with=combat,
            rules=fg.ruleset(books=["all"], **CRITICALS),
        ).unmodelled
        assert any("astray" in each for each in listed) == bool(combat)


def test_the_better_creature_of_a_critical_is_advised():
    assert [it.what for it in critically("Raise Zombie", dice=[20], choices=Player()).consequences] == ["Ghoul"]


def test_an_attribute_is_rolled_among_those_that_the_figure_lacks():
    (table,) = [each for each in RULES.content.tables if each.name == "Minor Demonic Attributes"]
    *others, last_but_one, last = [row.gives[0] for row in table.rows]
    for had, dice in ((others, [20, 2]), ([*others, last_but_one], [20])):
        result = critically("Possess", thug(traits=had), dice=dice)
        assert result.target.traits[-1].name == last
        assert happened(result, "effect")[-1][1].endswith(last)


def test_the_odds_of_resisting_an_attack_follow_the_casting_roll():
    dart = spell("Bone Dart")
    dart = evolve(dart, magic=evolve(dart.magic, resist=Resist()))
    takes = sum(min(max(roll, 14), 19) for roll in range(10, 21)) / 400  # a thug is Will -1
    assert odds.cast(wizard("Bone Dart"), dart, thug(), rules=RULES).takes_effect == pytest.approx(takes)


# Mutations


def test_a_mutation_brings_its_weapon_to_hand_and_otherwise_leaves_the_choice():
    holder = evolve(thug(items=["Two-Handed Weapon"]), in_hand=thug().in_hand)
    assert fg.mutate(holder, "Highly Reflective Skin", rules=RULES).in_hand == holder.in_hand
    assert "Tornado Spin" in names(fg.mutate(holder, "Tornado Spin", rules=RULES).gear)

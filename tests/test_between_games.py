"""What the case files cannot say of injury, death and Out of Game spells."""

import random

import pytest

import frostgrave_rules as fg
from frostgrave_rules import campaign
from frostgrave_rules.campaign.finds import exchanged
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Advised
from frostgrave_rules.model.magic import Category
from frostgrave_rules.model.reports import ItemNote, WarbandReport
from frostgrave_rules.model.sheets import stat_line
from frostgrave_rules.storage.typed_warbands import typed_warband, warband_text
from frostgrave_rules.warbands import check

SPELLS = fg.ruleset().content.spells


class AtRandom:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, decision):
        return self.random.choice(decision.answers)


@pytest.mark.parametrize("seed", range(4))
def test_any_choices_keep_a_warband_legal_balanced_and_writable(seed):
    between = [it.name for it in SPELLS if {Category.BEFORE_GAME, Category.AFTER_GAME} & set(it.categories)]
    typed = {
        "games": 1,
        "level": 20,
        "gold": 3000,
        "wizard": {"school": "Witch", "spells": dict.fromkeys([*between, "Summon Demon", "Control Demon"], 8)},
        "apprentice": True,
        "soldiers": ["Knight", "Apothecary", "3 x Thug"],
        "vault": ["Elixir of Life", "2 x Potion of Preservation", "Construct Oil", "Bottle of Dreams and Nightmares"],
        "base": "Inn",
        "resources": ["Summoning Circle", "Kennel"],
    }
    warband, choices = typed_warband(typed, "test"), AtRandom(seed)
    chance = {"dice": fg.SeededDice(seed), "choices": choices}
    for _ in range(6):
        armed = [each for each in warband.fielded if each.weapon in each.carried]
        report = WarbandReport(
            fallen=tuple(each.id for each in warband.fielded if choices.random.random() < 0.5),
            enchanted=tuple(ItemNote(figure=each.id, item=each.weapon.name) for each in armed[:4]),
        )
        for step in (campaign.survive, campaign.spells_after, campaign.succeed, campaign.before_game):
            ledger = step(warband, *[report] * (step in (campaign.survive, campaign.spells_after)), **chance)
            assert ledger.warband.gold - ledger.warband.debt == warband.gold - warband.debt + ledger.gold
            warband = ledger.warband
            assert {problem.kind for problem in check(warband)} <= {"dead_wizard"}
            assert warband_text(warband)  # which reads it back
        if check(warband):
            break


@pytest.mark.parametrize(("known", "on", "spell"), [(8, True, "Transcendence"), (7, True, "Mud"), (8, False, "Mud")])
def test_only_a_master_of_its_school_can_exchange_a_grimoire(known, on, spell):
    rules = fg.ruleset(transcendence=on)
    own = sorted((it.name for it in SPELLS if it.school == "Witch"), key=lambda name: name != "Mud")
    warband = typed_warband({"games": 1, "wizard": {"school": "Witch", "spells": own[:known]}}, "test")
    found = naming.item("Grimoire of Mud", rules.content)
    assert exchanged(Clerk(warband, rules, None, Advised()), found).spell == spell


@pytest.mark.parametrize(
    ("kind", "item", "stat", "value"),
    [("Knight", "Heavy Armour (+1 Armour)", "armour", 14), ("Small Construct", None, "move", 7)],
)
def test_what_is_gained_between_games_shows_in_the_stats(kind, item, stat, value):
    soldier = {"type": kind} | ({"items": [item]} if item else {"effects": ["Construct Oil"]})
    warband = typed_warband({"games": 1, "wizard": "Witch", "soldiers": [soldier]}, "test")
    assert getattr(stat_line(warband.soldiers[0], fg.ruleset()), stat) == value


@pytest.mark.parametrize("junk", [{"declare": 1}, {"extras": [1]}])
def test_what_is_declared_must_be_text(junk):
    with pytest.raises(fg.RulesError, match="must be text"):
        fg.campaign.cast(fg.warbands.builtin("Witch"), "wizard", "Brew Potion", dice=fg.SeededDice(1), **junk)

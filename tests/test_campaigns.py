"""Whole campaigns: the order of the steps, typed reports, and long runs."""

import json
import sys
from random import Random

import pytest
from attrs import evolve
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import frostgrave_rules as fg
from frostgrave_rules import campaign, interpret, play, warbands
from frostgrave_rules.campaign import WarbandReport
from frostgrave_rules.chance.choices import Advised
from frostgrave_rules.cli import main
from frostgrave_rules.interpret import outlooks
from frostgrave_rules.model.reports import GameReport
from frostgrave_rules.play import campaigning, prospects
from frostgrave_rules.storage.typed_warbands import typed_warband

BANDS = [warbands.builtin("Elementalist"), warbands.builtin("Necromancer")]
BAND = BANDS[0]
SEEDS = st.integers(0, 2**32)


def made_up(warband, random, danger=0.3):
    fallen = tuple(each.id for each in warband.fielded if random.random() < danger)
    return WarbandReport(treasure=random.randrange(5), spells_cast=random.randrange(12), fallen=fallen)


def is_lost(warband):
    return any(each.why == "dead" for each in warband.absences)


class LongCampaign(RuleBasedStateMachine):
    @initialize(seed=SEEDS)
    def begin(self, seed):
        self.warband = warbands.random(dice=fg.SeededDice(seed))
        self.gold = self.warband.gold

    def keep(self, ledger):
        self.warband, self.gold = ledger.warband, self.gold + ledger.gold

    @rule(seed=SEEDS, advised=st.booleans(), managed=st.booleans())
    def game(self, seed, advised, managed):
        if is_lost(self.warband):
            self.begin(seed)
        chance = {"dice": fg.SeededDice(seed), "choices": fg.Advised() if advised else None}
        self.keep(campaign.before_game(self.warband, **chance))
        self.keep(campaign.after_game(self.warband, made_up(self.warband, Random(seed)), **chance))
        if managed and not is_lost(self.warband):
            self.keep(campaign.manage(self.warband))

    @precondition(lambda self: self.warband.games)
    @rule(
        order=st.sampled_from(
            [
                ("hire", "Knight"),
                ("hire", "Apprentice"),
                ("buy", "Potion of Healing"),
                ("sell", "Potion of Healing"),
                ("establish_base", "Inn"),
                ("establish_base", "Treasury"),
                ("buy_resource", "Kennel"),
            ]
        )
    )
    def spend(self, order):
        try:
            self.keep(getattr(campaign, order[0])(self.warband, order[1]))
        except fg.RuleViolation as error:
            assert error.rule

    @invariant()
    def legal_and_balanced(self):
        assert [each.kind for each in warbands.check(self.warband)] == ["dead_wizard"] * is_lost(self.warband)
        assert self.warband.gold - self.warband.debt == self.gold


TestLongCampaign = LongCampaign.TestCase
TestLongCampaign.settings = settings(max_examples=3, stateful_step_count=50, deadline=None, phases=[Phase.generate])


def pool(danger):
    random = Random(1)
    return tuple(GameReport(warbands=tuple(made_up(each, random, danger) for each in BANDS)) for _ in range(8))


def calls_in(work):
    calls = []
    sys.setprofile(lambda *_: calls.append(1))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(calls)


def interval_of(warband):
    chance = {"dice": fg.SeededDice(1), "choices": fg.Advised()}
    after = campaign.after_game(warband, WarbandReport(treasure=2), **chance).warband
    return campaign.before_game(campaign.manage(after).warband, **chance)


def test_a_hundred_games_save_load_and_grow_with_the_wizard():
    reports = [GameReport(warbands=it.warbands[:1]) for it in pool(0.2) if "wizard" not in it.warbands[0].fallen]
    first = campaigning.opening(BANDS, 1, "Standard", None)
    early = prospects.drawn(evolve(first, careers=first.careers[:1]), reports, 20)
    late = prospects.drawn(early, reports, 80)
    assert fg.loads(fg.dumps(late)) == late
    assert [each.games for each in late.warbands] == [100]
    for young, old in zip(early.warbands, late.warbands, strict=True):
        assert warbands.check(old) == ()
        growth = len(fg.dumps(old.wizard)) / len(fg.dumps(young.wizard))
        assert len(fg.dumps(old)) < 1.25 * growth * len(fg.dumps(young))
    # The same wizard costs no more work at the head of an old warband than of a young one.
    young, old = early.warbands[0], late.warbands[0]
    young = evolve(young, wizard=old.wizard, apprentice=old.apprentice, level=old.level, experience=old.experience)
    work = [calls_in(lambda it=it: interval_of(it)) for it in (young, old, young, old)]  # the first two fill caches
    assert work[3] < 1.5 * work[2]


def test_a_saved_campaign_goes_on_as_if_it_had_not_stopped():
    given = {"seed": 3, "bots": "random", "rules": fg.ruleset(turn_limit=1)}
    saved = fg.dumps(play.campaign(BANDS, games=1, **given))
    whole = play.campaign(BANDS, games=2, **given)
    assert play.resume(fg.loads(saved), games=1, bots="random") == whole
    assert len(set(whole.played)) == 2


def test_many_campaigns_are_the_same_on_any_number_of_workers():
    given = {"games": 3, "runs": 4, "seed": 1, "reports": pool(0.5)}
    alone = play.campaigns(BANDS, **given)
    assert (alone.runs, alone.failures) == (4, ())
    assert play.campaigns(BANDS, workers=2, **given) == alone == fg.loads(fg.dumps(alone))


def test_a_lost_wizard_starts_afresh():
    doomed = [GameReport(warbands=(WarbandReport(fallen=("wizard",)), WarbandReport()))]
    unlucky, safe = play.campaigns(BANDS, games=10, runs=6, seed=1, reports=doomed).players
    assert unlucky.restarts.mean > 0
    assert unlucky.deaths.mean == unlucky.restarts.mean
    assert (safe.restarts.values, safe.level.values) == ((0,), (4,))  # 40 experience a game


@pytest.mark.parametrize(
    ("member", "faces"),
    [
        ("soldier-1", {"Dead": 4, "Badly Wounded": 4, "Full Recovery": 12}),
        ("apprentice", {"Dead": 2, "Permanent Injury": 2, "Badly Wounded": 2, "Close Call": 2, "Full Recovery": 12}),
        ("wizard", {"Dead": 1, "Permanent Injury": 2, "Badly Wounded": 2, "Close Call": 2, "Full Recovery": 13}),
    ],
)
def test_fates_are_the_survival_tables(member, faces):
    found = campaign.survival_odds(BAND, member)
    assert {fate: found.fraction(fate) * 20 for fate in found.values} == faces


@pytest.mark.parametrize(
    "report", [WarbandReport(fallen=("Nobody",)), WarbandReport(fallen=("wizard", "Wizard")), WarbandReport(central=1)]
)
def test_a_report_must_fit_its_warband(report):
    with pytest.raises(fg.RulesError):
        campaign.after_game(BAND, report, dice=fg.SeededDice(1))


TYPED = 'treasure = 1\nspells_cast = 3\nfallen = ["Apprentice"]\n'


@pytest.mark.parametrize("name", ["next.toml", "next.json"])
def test_after_applies_a_typed_report(name, tmp_path, capsys):
    (tmp_path / "game.toml").write_text(TYPED + 'dice = [15, 1]\nthen = [{ improve_stat = "fight" }]')
    command = ["after", "Elementalist", str(tmp_path / "game.toml"), "--output", str(tmp_path / name), "--json"]
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["gold"] == 50
    after = fg.load_warband(tmp_path / name)
    assert (after.level, after.experience, after.wizard.stats.fight) == (1, 10, 3)
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("dice = [15, 1, 7]", "never needed"),
        ("", "--seed"),
        ('dice = [15, 1]\nthen = [{ learn_spell = "Raise Zombie" }]', "grimoire"),
        ('dice = [15, 1]\nthen = [{ buy = "Grimoire of Leap" }]', "Spending Treasure"),
        ('dice = [15, 1]\nthen = [{ hier = "Thug" }]', "hire"),
        ("dice = [15, 1]\nchoices = [{ nonsense = true }]", "never came up"),
    ],
)
def test_a_bad_report_changes_nothing(rest, message, tmp_path, capsys):
    (tmp_path / "game.toml").write_text(TYPED + rest)
    assert main(["after", "Elementalist", str(tmp_path / "game.toml"), "--output", str(tmp_path / "next.json")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "next.json").exists()


def test_the_campaign_command(tmp_path, capsys):
    path, quick = str(tmp_path / "season.json"), ["--games", "1", "--bots", "random", "--json"]
    assert main(["campaign", *quick, "--seed", "1", "--set", "turn_limit=1", "--save", path]) == 0
    capsys.readouterr()
    assert main(["campaign", *quick, "--resume", path]) == 0
    assert [each["games"] for each in json.loads(capsys.readouterr().out)["warbands"]] == [2, 2]


def test_diff_shows_what_a_house_rule_does_to_a_campaign(monkeypatch):
    monkeypatch.setattr(outlooks, "RUNS", 2)
    monkeypatch.setattr(outlooks, "POOL", 1)
    found = interpret.diff(fg.ruleset(), fg.ruleset(level_cost=200), figures=["Thug", "Thief"])
    level = next(each for each in found.campaign if each.what == "level")
    assert level.second < level.first
    assert {each.options for each in found.differences} == {("level_cost",)}


FIRST = fg.ruleset("1e")


def test_first_editions_ready_made_warbands_are_legal_and_full():
    made = [warbands.builtin(school, rules=FIRST) for school in FIRST.content.schools]
    for warband in made + [warbands.random(dice=fg.SeededDice(seed), rules=FIRST) for seed in range(5)]:
        assert (warbands.check(warband), len(warband.members)) == ((), 10)
        assert warband.gold + sum(each.type.cost or 0 for each in warband.members) == 500


@pytest.mark.parametrize("seed", range(3))
def test_a_first_edition_campaign_stays_legal_and_its_ledgers_balance(seed):
    between = [it.name for it in FIRST.content.spells if it.between_games] + ["Enchant Weapon", "Familiar"]
    wizard = {"school": "Witch", "spells": dict.fromkeys(between, 12)}
    typed = {"edition": "1e", "games": 1, "level": 30, "gold": 100, "wizard": wizard, "apprentice": True}
    warband, random = typed_warband(typed, "test"), Random(seed)
    chance = {"dice": fg.SeededDice(seed), "choices": Advised()}
    steps = (
        lambda it: campaign.before_game(it, **chance),
        lambda it: campaign.after_game(it, evolve(made_up(it, random), soldiers_killed=1), **chance),
        campaign.manage,
    )
    for _ in range(4):
        for step in steps:
            ledger = step(warband)
            before, warband = warband, ledger.warband
            assert ledger.gold == warband.gold - warband.debt - before.gold + before.debt
            assert ledger.experience == warband.experience - before.experience
        if is_lost(warband):
            break
        assert warbands.check(warband) == ()
        assert fg.loads(fg.dumps(warband)) == warband
    assert warband.games > 2


def test_a_first_edition_report_counts_rivals_and_charges_for_a_weapon(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(
        "soldiers_killed = 1\napprentices_killed = 1\nwizards_killed = 1\ndice = []\n"
        'then = [{ give = "Dagger", who = "wizard" }, { take = "Dagger", who = "wizard" }]'
    )
    ledger = campaign.apply_report(warbands.builtin("Witch", rules=FIRST), fg.load_report(path))
    assert (ledger.experience, ledger.gold, [item.name for item in ledger.warband.vault]) == (270, -5, ["Dagger"])

"""Matches, and the running of many jobs."""

import json
import os
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import mean, stdev

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import play
from frostgrave_rules.cli import main
from frostgrave_rules.game.state import Fate
from frostgrave_rules.play import jobs
from frostgrave_rules.play.parcels import Parcel
from frostgrave_rules.play.seeds import job_seed


def small(school, soldiers):
    warband = fg.warbands.builtin(school)
    return evolve(warband, apprentice=None, soldiers=warband.soldiers[:soldiers])


A, B = small("Elementalist", 1), small("Necromancer", 0)
SETTINGS = {"seed": 1, "bots": "random", "rules": fg.ruleset(turn_limit=15)}
GAMES = 8


@pytest.fixture(scope="module")
def result():
    return play.match(A, B, games=GAMES, **SETTINGS)


def troubled(number, seed):
    if number == 2:
        raise KeyError("two")
    if number == 5:
        os._exit(1)
    return number


def listed(job, count, **settings):
    return jobs.run(job, lambda old, new: (*old, new), (), count=count, seed=1, **settings)


def test_an_error_or_a_dead_worker_loses_no_other_job():
    run = listed(troubled, 24, workers=2)
    assert run.tally == tuple(number for number in range(24) if number not in (2, 5))
    assert [(each.number, each.seed, each.error) for each in run.failures] == [
        (2, job_seed(1, 2), "KeyError: 'two'"),
        (5, job_seed(1, 5), "its worker died"),
    ]
    assert not run.stopped


def test_a_broken_executor_keeps_what_was_done():
    with ProcessPoolExecutor(1) as pool:
        run = listed(troubled, 100, executor=pool, workers=1)
    assert run.tally == (0, 1, 3, 4)
    assert [each.number for each in run.failures[:2]] == [2, 5]
    assert run.stopped == "the executor stopped working"


def test_few_jobs_are_in_flight():
    started, ahead = [], []
    with ThreadPoolExecutor(2) as pool:
        job = lambda number, seed: started.append(number)  # noqa: E731
        listed(job, 200, executor=pool, workers=2, progress=lambda done, _: ahead.append(len(started) - done))
    assert len(ahead) == 200
    assert max(ahead) <= 16


def test_a_hopeless_run_stops():
    run = listed(lambda number, seed: 1 / 0, 1000)
    assert (len(run.failures), run.stopped) == (20, "the first 20 all failed")


def test_the_tally_is_that_of_the_games_played_alone(result):
    ends = [(number % 2, play.match_game(A, B, number, **SETTINGS).final) for number in range(GAMES)]
    assert all(state.warbands[seat] == A for seat, state in ends)
    assert len({state.table for _, state in ends}) == GAMES
    ends = [(seat, state) for seat, state in ends if not state.outcome.truncated]
    assert result.games == GAMES
    assert result.finished == len(ends) > 1
    assert result.wins == tuple(sum(state.outcome.winner == seat ^ side for seat, state in ends) for side in (0, 1))
    treasure = [state.outcome.treasure[seat] for seat, state in ends]
    assert result.sides[0].treasure.mean == pytest.approx(mean(treasure))
    assert result.sides[0].treasure.deviation == pytest.approx(stdev(treasure))
    fell = sum(state.piece(f"{('blue', 'red')[seat]}-{B.wizard.id}").fate is Fate.FALLEN for seat, state in ends)
    assert result.sides[1].figures[0].survived == len(ends) - fell
    assert result.sides[1].casualties.mean == pytest.approx(fell / len(ends))


def test_processes_and_factories_give_the_same_answer(result):
    again = play.match(A, B, games=GAMES, workers=2, **SETTINGS | {"bots": play.RandomBot})
    assert again.to_records() == result.to_records()
    assert again.sides[0].bot == "RandomBot"


def test_a_dask_cluster_gives_the_same_answer(result):
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=2, processes=False, dashboard_address=None, **loopback
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert play.match(A, B, games=GAMES, executor=client.get_executor(), **SETTINGS) == result


def test_a_worker_unpacks_once_and_uses_its_own_entries():
    sent = pickle.dumps(Parcel((A, B), fg.ruleset()))
    parcel = pickle.loads(sent)
    assert parcel.warbands == (A, B)
    assert parcel.warbands[0].wizard.type is fg.entry("spellcaster", "Wizard")
    assert pickle.loads(sent) is parcel


def test_ctrl_c_keeps_the_games_so_far():
    def progress(done, total):
        if done == 2:
            raise KeyboardInterrupt

    partial = play.match(A, B, games=1000, progress=progress, **SETTINGS)
    assert partial.sides == play.match(A, B, games=2, **SETTINGS).sides
    assert "Stopped after 2 of 1,000 games, as it was interrupted." in partial.explain()


def test_a_warband_compared_with_itself_does_not_differ(result):
    same = play.compare(A, A, against=B, games=GAMES, **SETTINGS)
    assert (same.first, same.second, same.pairs, same.difference) == (result, result, result.finished, 0)
    assert same.interval[0] < 0 < same.interval[1]
    assert fg.loads(fg.dumps(same)) == same
    assert json.loads(json.dumps(same.to_dict())) == same.to_dict()
    assert same.to_records()[-1]["value"] == 0


def test_the_paired_interval(result):
    # 21/100 - 11/100 = 0.1, and 1.96 * sqrt((0.32 - 0.01) / 100) = 0.1091.
    paired = play.Comparison(first=result, second=result, pairs=98, gained=20, lost=10)
    assert paired.interval == pytest.approx((-0.0091, 0.2091), abs=1e-4)
    assert "+10.2 points (-0.9 to +20.9)" in paired.explain()


def test_nothing_sampled_is_called_certain(result):
    swept = evolve(result, draws=0, sides=(evolve(result.sides[0], wins=9), evolve(result.sides[1], wins=0)))
    assert not re.search(r"(?<![\d.])(0|100)(\.0+)?%", swept.explain())
    assert "odds under these bots" in swept.explain()


@pytest.mark.parametrize(
    "bad",
    [
        {"games": 0},
        {"workers": 0},
        {"seed": "x"},
        {"bots": "nobody"},
        {"bots": play.RandomBot(1)},
        {"bots": ["random"] * 3},
        {"bots": lambda seed: play.RandomBot(seed), "workers": 2},
        {"scenario": "Picnic"},
        {"executor": 2},
        {"progress": True},
    ],
)
def test_bad_input_is_refused_before_any_game(bad):
    with pytest.raises(fg.RulesError):
        play.match(A, B, **SETTINGS | bad)


@pytest.mark.parametrize("more", [[], ["--variant", "witch"]])
def test_the_command_counts_truncated_games_apart(more, capsys):
    arguments = ["match", "--games", "1", "--bots", "random,random", "--seed", "1", "--set", "turn_limit=1", *more]
    assert main([*arguments, "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert [data[name] for name in ("games", "wins", "draws", "truncated", "measures")] == [1, [0, 0], 0, 1, []]
    assert main(arguments) == 0
    assert "Truncated at the turn limit" in capsys.readouterr().out


def test_a_match_with_a_negative_seed_can_be_saved():
    band = small("Witch", 1)
    result = play.match(band, band, games=1, seed=-5, bots="random", rules=fg.ruleset(turn_limit=1))
    assert fg.loads(fg.dumps(result)).seed == -5

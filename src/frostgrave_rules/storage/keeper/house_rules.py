"""Finds the house rules that a file has changed from Keeper's own."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from frostgrave_rules._names import shown
from frostgrave_rules.catalog.building import MOST_STAT
from frostgrave_rules.storage.keeper.parts import Findings, Part, plain

# The settings that are options here too. They are understood when the rules in use agree with them.
OPTIONS = {
    "max_soldiers": "most_soldiers",
    "max_specialists": "most_specialists",
    "ragged_warbands_enabled": "ragged_warbands",
    "wildwoods_supplies_enabled": "supplies",
    "wizard_min_casting_number": "lowest_casting_number",
    **{f"wizard_stat_limits.{stat}": f"most_{stat}" for stat in ("fight", "shoot", "will", "health")},
}
# Every book starts switched on, so this says nothing about what a warband uses.
_BOOKS = "enabled_sources"
_LEVELLING = "soldier_leveling_enabled"


@cache
def _defaults() -> Mapping[str, Any]:
    return tomllib.loads(files(__package__).joinpath("defaults.toml").read_text(encoding="utf-8"))


def lowest_casting_number(settings: Part, findings: Findings) -> int:
    """The file's own minimum if the players changed it, or else that of the rules in use."""
    usual = _defaults()["wizard_min_casting_number"]
    lowest = settings["wizard_min_casting_number"].whole(usual, 1, MOST_STAT)
    return findings.rules.options.lowest_casting_number if lowest == usual else lowest


def report_changed(settings: Part, findings: Findings, defaults: Mapping[str, Any] | None = None) -> None:
    defaults = _defaults() if defaults is None else defaults
    for name, usual in defaults.items():
        setting = settings[name]
        if isinstance(usual, dict) and isinstance(setting.value, dict):
            report_changed(setting, findings, usual)
        elif setting.given and plain(setting.value) != usual:
            _report(setting, findings)
    for _, setting in settings.others({*defaults, _BOOKS}):
        _report(setting, findings)


def _report(setting: Part, findings: Findings) -> None:
    name, value = setting.path.partition(".")[2], plain(setting.value)
    if name == _LEVELLING and any(part.where.endswith("].level") for part in findings.unknown):
        return  # reported already, with the soldier
    if (option := OPTIONS.get(name)) is None:
        findings.keep(setting, f"the house rule {name} = {shown(value)} is not applied")
    elif getattr(findings.rules.options, option) != value:
        findings.keep(setting, f"the house rule {name} = {shown(value)} needs rules with {option}={shown(value)}")

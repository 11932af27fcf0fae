"""Keeper's supply points and cargo transport."""

from attrs import evolve

from frostgrave_rules._names import shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.supplies import SupplyFlag
from frostgrave_rules.storage.keeper.parts import Findings, Part
from frostgrave_rules.storage.keeper.stats import label
from frostgrave_rules.warbands.cargo import FAMILY
from frostgrave_rules.warbands.household import says

POINTS, TRANSPORT = KEYS = ("supply_points", "cargo_transport")


def with_cargo(warband: Warband, file: Part, findings: Findings) -> Warband:
    """Keeper writes a 0 whether or not the rule is in use, and keeps no fund apart from the gold."""
    points, cart = file[POINTS], file[TRANSPORT]
    if points.in_use or cart.in_use or file["homerules"]["wildwoods_supplies_enabled"].in_use:
        warband = evolve(warband, supplies=points.whole(least=0))
    if not cart.in_use:
        return warband
    fitted = [each for each in findings.rules.content.resources if says(each, SupplyFlag.TRANSPORT)][:1]
    if not (fitted and cart["owned"].switch()):
        findings.keep(cart, "the cargo transport needs The Wildwoods" if not fitted else "the transport is not owned")
        return warband
    for row in cart["upgrades"].rows():
        if (upgrade := findings.find(naming.resource, label(row))) and upgrade.family == FAMILY:
            fitted.append(upgrade)
        else:
            findings.keep(row, f"the transport upgrade {shown(label(row))} is unknown")
    findings.keep_others(cart.others({"owned", "upgrades"}), "the transport")
    return evolve(warband, transport=tuple(fitted))

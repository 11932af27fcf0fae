"""What supplements put on a figure, and how much of that Keeper has written into its stats already."""

from collections import Counter

from attrs import define, evolve, field

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_STAT, USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.model.clauses import Verb
from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.storage.keeper.parts import Findings, Part
from frostgrave_rules.storage.keeper.stats import injury_key, label, limb_for
from frostgrave_rules.warbands.extras import BLOODLINE, MODIFICATION, ORDER
from frostgrave_rules.warbands.household import says
from frostgrave_rules.warbands.states import STATE

Extra = Trait | Item | Lasting | Mutation

UPGRADE = "upgrade"

# A soldier's switches, and the family and name of what each stands for.
_SWITCHES = {
    "giant_blooded": (BLOODLINE, "Giant-Blooded Soldier"),
    "thrall": (STATE, "Thrall"),
    "revenant": (STATE, "Revenant"),
}
SOLDIER_KEYS = {*_SWITCHES, "knightly_order", "giant_blooded_backup", "_pre_revenant_will"}

_RANKS = ("I", "II", "III")
# Keeper's ids, where they are not our names.
_OURS = {"fast": "Speed", "potionreservoirprosthetic": "Potion Reservoir", "gemofpower": "Prosthetic Gem of Power"}
# A modification that comes in several forms, and the one that is assumed.
_ASSUMED = {"projectileweapon": "Projectile Weapon (Bow)"}


def added_by(entry: Extra) -> dict[Stat, int]:
    """What it adds to the stat line at all times."""
    plain = [it for it in entry.clauses if it.verb is Verb.ADD and not it.when and it.limit is None]
    return {stat: by for stat in Stat if (by := sum(it.amount for it in plain if it.to == stat))}


@define
class Extras:
    """Those of one figure, as they are found."""

    findings: Findings
    whose: str
    entries: list[Extra] = field(factory=list)
    in_stats: Counter[Stat] = field(factory=Counter)
    """What they will add by their clauses that Keeper's stats have in them."""
    doubts: list[str] = field(factory=list)

    def add(self, part: Part, family: str, name: str, *, applied: bool = False) -> Extra | None:
        """`applied` if Keeper's stats include it. Families share some names, so each is searched alone."""
        content, wanted = self.findings.rules.content, {key(name), key(f"{name} {family}")}
        listed: tuple[Extra, ...] = (*content.traits, *content.items)
        entry = next((it for it in listed if it.family == family and wanted & set(naming.keys_of(it))), None)
        if entry is None:
            self.doubt(part, f"{self.whose}'s {family} {shown(name)} is unknown")
            return None
        self.entries.append(entry)
        self.in_stats.update(added_by(entry) if applied else {})
        return entry

    def doubt(self, part: Part, what: str) -> None:
        self.doubts.append(self.findings.keep(part, what))

    def put_on(self, member: Figure) -> Figure:
        """With the traits and effects. The items are given with the others that it carries."""
        traits = [each for each in self.entries if isinstance(each, Trait)]
        effects = [new_effect(each, USUAL_CASTING_ROLL) for each in self.entries if isinstance(each, Lasting)]
        mutations = tuple([each for each in self.entries if isinstance(each, Mutation)])
        return evolve(
            member, mutations=mutations, traits=(*member.traits, *traits), effects=(*member.effects, *effects)
        )

    @property
    def items(self) -> list[Item]:
        return [each for each in self.entries if isinstance(each, Item)]


def read_soldier(row: Part, extras: Extras) -> None:
    for name, (family, entry) in _SWITCHES.items():
        if row[name].switch():
            extras.add(row[name], family, entry, applied=True)
    if (order := row["knightly_order"]).in_use:
        extras.add(order, ORDER, f"Order of the {order.name()}", applied=True)
    for each in row["modifications"].rows():
        _read_modification(row, each, extras)
    if row["revenant"].switch():  # Keeper's Will is then a flat +0, whatever changed it before
        del extras.in_stats[Stat.WILL]


def _read_modification(soldier: Part, row: Part, extras: Extras) -> None:
    assumed = _ASSUMED.get(key(label(row)))
    if (entry := extras.add(row, MODIFICATION, assumed or label(row), applied=True)) is None:
        return
    if assumed:
        extras.doubt(row, f"{extras.whose} is given {entry}: Keeper does not record which form it has")
    backup = row["stat_backup"] if isinstance(row.value, dict) else Part(None, row.source, row.path)
    touched = [stat for stat in Stat if backup[stat].given]
    own = [stat for stat in touched if any(it.to == stat and not it.when for it in entry.clauses)]
    if not says(entry, BlowFlag.NO_MODIFICATION_PENALTY):
        _read_penalty(row, [stat for stat in touched if stat not in own] or own, extras)
    for stat in (each for each in own if each not in added_by(entry)):  # raised to a number, and not by one
        before = backup[stat].whole(0, -MOST_STAT, MOST_STAT)
        extras.in_stats[stat] = soldier[stat].whole(before, -MOST_STAT, MOST_STAT) - before


def _read_penalty(row: Part, stats: list[Stat], extras: Extras) -> None:
    flaw = extras.findings.find(naming.condition, f"Modified ({stats[0]})") if len(stats) == 1 else None
    if flaw is None:
        extras.doubt(row, f"the file does not say which stat {extras.whose}'s {label(row)} cost")
    else:
        extras.entries.append(flaw)
        extras.in_stats.update(added_by(flaw))


def read_prosthetics(row: Part, extras: Extras) -> None:
    injuries = row["permanent_injuries"].rows()
    bare = {injury_key(each) for each in injuries if not each["prosthetic"].switch()}
    for injury in (each for each in injuries if each["prosthetic"].switch()):
        if (limb := limb_for(injury, extras.findings)) and limb not in extras.entries:
            extras.entries.append(limb)
            if injury_key(injury) in bare:
                extras.doubt(injury, f"{extras.whose}'s {limb} makes up for every {label(injury)}, not just one")
        for upgrade in injury["upgrades"].rows():
            extras.add(upgrade, UPGRADE, _ours(label(upgrade)))


def read_state(state: Part, school: str, extras: Extras) -> None:
    """None of a wizard's state is in Keeper's stats."""
    kind = key(state["kind"].name())
    if kind == "beastcrafter":
        rank = _RANKS[max(state["tier"].whole(1, 0, len(_RANKS)), 1) - 1]
        extras.add(state, STATE, f"Beastcrafter {rank}")
        if state["feature"].in_use:
            extras.add(state["feature"], STATE, f"Beast's {_ours(state['feature'].name())}")
    elif kind == "pact":
        extras.findings.note(f"{extras.whose}'s demon", state["demon"].text())
        for term in (pact[side] for pact in state["pacts"].rows() for side in ("sacrifice", "boon")):
            extras.add(term, STATE, term.name())
    elif kind == "lich":
        extras.add(state, STATE, kind)
    elif kind not in ("", "none") and not kind == "vampire" == key(school):  # a vampire is told by its school
        extras.doubt(state, f"{extras.whose}'s state {shown(state['kind'].name())} is unknown")


def _ours(name: str) -> str:
    return _OURS.get(key(name), name)

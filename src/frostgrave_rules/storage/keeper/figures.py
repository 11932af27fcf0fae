"""Makes the wizard, the apprentice, the captain and the soldiers from Keeper's records of them."""

from attrs import evolve, frozen

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_STAT, figure
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.stats import Stat, Stats
from frostgrave_rules.model.warbands import Absence, Away, Warband
from frostgrave_rules.storage.keeper import captains, horses, mutations
from frostgrave_rules.storage.keeper.extras import (
    SOLDIER_KEYS,
    Extras,
    read_prosthetics,
    read_soldier,
    read_state,
)
from frostgrave_rules.storage.keeper.items import Belongings
from frostgrave_rules.storage.keeper.parts import Findings, Part
from frostgrave_rules.storage.keeper.spells import known_spells
from frostgrave_rules.storage.keeper.stats import actual, shifted, suffered
from frostgrave_rules.warbands import members

# The keys that are read here, or that say nothing about play. Any other key in use is reported.
_FIGURE = {
    *("id", "name", "notes", "items", "item_slots", "permanent_injuries", "mutations"),
    *("gender", "portrait", "portrait_source_name"),
}
_APPRENTICE = _FIGURE | {"stats", "level", "has_dagger"}
_WIZARD = _APPRENTICE | {"school", "xp", "spells", "level_history", "state", "underworld_favors"}
_LEVELLING = ("xp", "level", "levelup_counts", "level_history")
_SOLDIER = _FIGURE | SOLDIER_KEYS | {"type_key", "status", "illusion_source", "modifications", *_LEVELLING, *Stat}

# How a `type_key` that names a creature begins, and whether that member is permanent.
_PREFIXES = {"companion": True, "raised": False, "summoned": False}
# The creatures that go by their bare names. A bare "minor_demon" is a supplement's soldier, not the core creature.
_UNPREFIXED = ("construct",)
# Ends the key of a soldier that can be hired too, when a spell has brought it.
_BY_SPELL = "_summoned"
_ILLUSION = "Illusionary Soldier"
_FREE_WEAPON = "Dagger"


@frozen
class Roster:
    """Reads the figures of one file."""

    file: Part
    findings: Findings
    belongings: Belongings

    def wizard(self, lowest: int) -> tuple[Figure, list[str]]:
        """The wizard, and those doubts about it that reach its apprentice."""
        row, findings, rules = self.file["wizard"], self.findings, self.findings.rules
        school = findings.find(naming.school, named := row["school"].name())
        kind = members.wizard_type(school, rules)
        bare = figure(kind, called=row["name"].name() or None, id=members.WIZARD, rules=rules)
        doubts = [] if school else [findings.keep(row["school"], f"the school {shown(named)} is unknown")]
        spells, of_spells = known_spells(row["spells"], school, lowest, findings)
        extras = self._extras(row, bare, members.WIZARD, row["stats"])
        if row["state"].in_use:
            read_state(row["state"], named, extras)
        wizard = self._as_it_is(evolve(bare, school=school, spells=spells), row, row["stats"], extras)
        inherited = [f"its stats follow the wizard's, and {doubt}" for doubt in extras.doubts]
        extras.doubts[:0] = doubts + of_spells
        return self._finished(wizard, row, _WIZARD, extras), doubts + of_spells + inherited

    def apprentice(self, wizard: Figure, inherited: list[str]) -> Figure | None:
        """Keeper's line for it has the wizard's injuries and lacks its own, so it is never read."""
        row = self.file["apprentice"]
        if not row.table():
            return None
        pupil = members.new_apprentice(wizard, row["name"].name() or None, (), self.findings.rules)
        extras = self._extras(row, pupil, members.APPRENTICE, None)
        injuries, doubts = suffered(row, pupil.name, self.findings)
        extras.doubts[:0] = inherited + doubts
        pupil = evolve(pupil, injuries=tuple(it for _, it in injuries))
        for mutation in _unknown_mutations(row, self.findings):
            pupil = evolve(pupil, stats=shifted(pupil.stats, _by_stat(mutation["stat_offsets"])))
        return self._finished(pupil, row, _APPRENTICE, extras)

    def with_captain(self, warband: Warband) -> Warband:
        row = self.file["captain"]
        if not row.table():
            return warband
        if (kind := self.findings.find(naming.soldier, captains.TYPE)) is None:
            self._leave_out(row, "captains are not in the rules in use")
            return warband
        usual = members.new_soldier(warband, kind, row["name"].name() or None, True, self.findings.rules)
        extras = self._extras(row, usual, "captain", row["stats"])
        captains.read_captain(row, extras)
        captain = self._finished(self._as_it_is(usual, row, row["stats"], extras), row, _FIGURE | captains.KEYS, extras)
        return self._enrolled(evolve(warband, captaincy=captains.captaincy(row)), captain, row["status"])

    def with_soldier(self, warband: Warband, row: Part) -> Warband:
        named = row["type_key"].name()
        illusion = key(named) == key(_ILLUSION)
        named = row["illusion_source"].name() if illusion else named
        if (found := self._type(named)) is None:
            self._leave_out(row, f"the soldier type {shown(named)} is unknown")
            return warband
        return self._enrolled(warband, self._soldier(warband, row, *found, illusion=illusion), row["status"])

    def _leave_out(self, row: Part, what: str) -> None:
        """Keeps a figure that cannot be built. What it carries stays with it, out of the vault."""
        self.belongings.claim(row)
        name = row["name"].name()
        self.findings.note(name, row["notes"].text())
        self.findings.keep(row, f"{name or 'a figure'} is left out: {what}")

    def _enrolled(self, warband: Warband, soldier: Figure, written: Part) -> Warband:
        status = key(written.name())
        if status == "dead":
            return evolve(warband, dead=(*warband.dead, soldier))
        if status == "injured":
            warband = evolve(warband, absences=(*warband.absences, Absence(figure=soldier.id, why=Away.WOUNDED)))
        elif status not in ("", "active"):
            doubt = self.findings.keep(written, f"{soldier}'s status {shown(written.name())} is unknown")
            soldier = evolve(soldier, unknown=(*soldier.unknown, doubt))
        return members.with_soldier(warband, soldier)

    def _type(self, named: str) -> tuple[FigureType, bool] | None:
        """What a `type_key` stands for, and whether such a member is permanent."""
        find = self.findings.find
        kind = find(naming.soldier, named.lower().removesuffix(_BY_SPELL)) or find(naming.figure_type, named)
        if kind and (kind.kind is FigureKind.SOLDIER or kind.joins in _UNPREFIXED):
            return kind, True
        prefix, _, rest = named.lower().partition("_")
        # A book may have a creature's twin that can join as a companion.
        twins = (it for it in self.findings.rules.content.figures if it.joins == prefix and key(it.name) == key(rest))
        kind = (next(twins, None) or find(naming.figure_type, rest)) if prefix in _PREFIXES else None
        return (kind, _PREFIXES[prefix]) if kind and kind.kind is FigureKind.CREATURE else None

    def _soldier(self, warband: Warband, row: Part, kind: FigureType, permanent: bool, *, illusion: bool) -> Figure:
        rules = self.findings.rules
        usual = members.new_soldier(warband, kind, row["name"].name() or None, permanent and not illusion, rules)
        extras = self._extras(row, usual, "soldier", row)
        if permanent and kind.kind is FigureKind.CREATURE and not kind.joins:
            extras.doubt(row["type_key"], f"{usual} is kept, though the rules in use have no such companion")
        read_soldier(row, extras)
        due = members.printed_line(extras.put_on(usual), usual.stats)
        soldier = self._as_it_is(evolve(usual, stats=due), row, row, extras)
        if illusion:  # the effect is what holds its Health to 1
            effects = figure(kind, effects=[_ILLUSION], rules=rules).effects
            soldier = evolve(soldier, effects=effects, stats=evolve(soldier.stats, health=due.health))
        _report_stats(soldier, row, due, extras)
        # Keeper marks a specialist that a modification has made, which the modification says for itself.
        return self._finished(soldier, row, _SOLDIER | ({"forced_specialist"} if extras.items else set()), extras)

    def _extras(self, row: Part, member: Figure, role: str, line: Part | None) -> Extras:
        """Those that any figure can have."""
        extras = Extras(self.findings, member.name)
        mutations.read_mutations(row, line, extras)
        read_prosthetics(row, extras)
        if horses.rides(self.file["horse"], role, row):
            horses.read_horse(self.file["horse"], extras, line)
        return extras

    def _as_it_is(self, usual: Figure, row: Part, line: Part, extras: Extras) -> Figure:
        """With its actual stats and its injuries."""
        injuries, of_injuries = suffered(row, usual.name, self.findings)
        stats, of_stats = actual(line, usual.stats, injuries, extras.in_stats, self.findings)
        extras.doubts += of_injuries + of_stats
        return evolve(usual, stats=stats, injuries=tuple(it for _, it in injuries))

    def _finished(self, member: Figure, row: Part, read: set[str], extras: Extras) -> Figure:
        """With its items and extras, its notes taken, and everything about it that was not understood."""
        findings = self.findings
        findings.note(member.name, row["notes"].text())
        given = extras.items
        items, brands, of_items = self.belongings.carried(row, member.name)
        if "has_dagger" in read and row["has_dagger"].switch(default=True):
            items.append(naming.item(_FREE_WEAPON, findings.rules.content))
        items += [each for each in given if each not in items]  # a player may have typed them in a slot too
        extras.entries += brands
        unknown = dict.fromkeys(extras.doubts + of_items + findings.keep_others(row.others(read), member.name))
        return members.carrying(evolve(extras.put_on(member), unknown=tuple(unknown)), items, findings.rules)


def _unknown_mutations(row: Part, findings: Findings) -> list[Part]:
    return [it for it in row["mutations"].rows() if isinstance(it.value, dict) and not mutations.known(it, findings)]


def _by_stat(numbers: Part) -> dict[Stat, int]:
    return {stat: numbers[stat].whole(0, -MOST_STAT, MOST_STAT) for stat in Stat if numbers[stat].given}


def _levels(row: Part, extras: Extras) -> dict[Stat, int]:
    """What a soldier has gained by levelling."""
    if used := {name: row[name].value for name in _LEVELLING if row[name].in_use}:
        what = f"{extras.whose}'s levelling is a Keeper house rule: it keeps what it has gained, and gains no more"
        extras.doubt(Part(used, row.source, row["level"].path), what)
    return _by_stat(row["levelup_counts"])


def _report_stats(soldier: Figure, row: Part, due: Stats, extras: Extras) -> None:
    """Only a difference from the book that no level or mutation accounts for is news."""
    expected = shifted(due, _levels(row, extras))
    mutated = [
        stat
        for stat in Stat
        if any(each["stat_backup"][stat].given for each in _unknown_mutations(row, extras.findings))
    ]
    if any(getattr(soldier.stats, stat) != getattr(expected, stat) for stat in Stat if stat not in mutated):
        line = Part({stat.value: row[stat].value for stat in Stat if row[stat].given}, row.source, row.path)
        extras.doubt(line, f"{soldier} has the file's {soldier.stats}, not the book's {due}")

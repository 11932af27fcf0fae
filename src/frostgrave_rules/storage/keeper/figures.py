"""Makes the wizard, the apprentice and the soldiers from Keeper's records of them."""

from attrs import evolve, frozen

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Absence, Away, Warband
from frostgrave_rules.storage.keeper.items import Belongings
from frostgrave_rules.storage.keeper.parts import Findings, Part
from frostgrave_rules.storage.keeper.spells import known_spells
from frostgrave_rules.storage.keeper.stats import actual, label, suffered
from frostgrave_rules.warbands import members

# The keys that are read here, or that say nothing about play. Any other key in use is reported.
_FIGURE = {
    *("id", "name", "notes", "items", "item_slots", "permanent_injuries", "mutations", "modifications"),
    *("gender", "portrait", "portrait_source_name"),
}
_APPRENTICE = _FIGURE | {"stats", "level", "has_dagger"}
_WIZARD = _APPRENTICE | {"school", "xp", "spells", "level_history", "state"}
_SOLDIER = _FIGURE | {"type_key", "status", "illusion_source", *Stat}

# How a `type_key` that names a creature begins, and whether that member is permanent.
_PREFIXES = {"companion": True, "raised": False, "summoned": False}
# The creatures that go by their bare names. A bare "minor_demon" is a supplement's soldier, not the core creature.
_UNPREFIXED = ("construct",)
_ILLUSION = "Illusionary Soldier"
_FREE_WEAPON = "Dagger"
_CHANGES = {"mutations": "mutation", "modifications": "modification"}
_STATS_ONLY = "counts only as far as Keeper put it in the stats"


@frozen
class Roster:
    """Reads the figures of one file."""

    file: Part
    findings: Findings
    belongings: Belongings

    def wizard(self, lowest: int) -> tuple[Figure, list[str]]:
        """The wizard, and those doubts about it that reach its apprentice."""
        row, findings, rules = self.file["wizard"], self.findings, self.findings.rules
        kind = members.starting_type(FigureKind.WIZARD, rules)
        bare = figure(kind, called=row["name"].name() or None, id=members.WIZARD, rules=rules)
        school = findings.find(naming.school, named := row["school"].name())
        doubts = [] if school else [findings.keep(row["school"], f"the school {shown(named)} is unknown")]
        spells, of_spells = known_spells(row["spells"], school, lowest, findings)
        injuries, of_injuries = suffered(row, bare.name, findings)
        stats, of_stats = actual(row["stats"], kind.stats, injuries, findings)
        changes = of_stats + self._changes(row, bare)
        if row["state"].in_use:
            state = shown(row["state"]["kind"].name())
            changes.append(findings.keep(row["state"], f"{bare}'s state {state} {_STATS_ONLY}"))
        wizard = evolve(bare, stats=stats, school=school, spells=spells, injuries=tuple(it for _, it in injuries))
        inherited = [f"its stats follow the wizard's, and {change}" for change in changes + of_injuries]
        doubts += of_spells
        return self._finished(wizard, row, _WIZARD, doubts + of_injuries + changes), doubts + inherited

    def apprentice(self, wizard: Figure, inherited: list[str]) -> Figure | None:
        """Keeper's line for it has the wizard's injuries and lacks its own, so it is never read."""
        row = self.file["apprentice"]
        if not row.table():
            return None
        pupil = members.new_apprentice(wizard, row["name"].name() or None, (), self.findings.rules)
        injuries, doubts = suffered(row, pupil.name, self.findings)
        doubts += self._changes(row, pupil, "is not applied")
        pupil = evolve(pupil, injuries=tuple(it for _, it in injuries))
        return self._finished(pupil, row, _APPRENTICE, inherited + doubts)

    def leave_out(self, row: Part, what: str) -> None:
        """Keeps a figure that cannot be built. What it carries stays with it, out of the vault."""
        self.belongings.claim(row)
        name = row["name"].name()
        self.findings.note(name, row["notes"].text())
        self.findings.keep(row, f"{name or 'a figure'} is left out: {what}")

    def with_soldier(self, warband: Warband, row: Part) -> Warband:
        named = row["type_key"].name()
        illusion = key(named) == key(_ILLUSION)
        named = row["illusion_source"].name() if illusion else named
        if (found := self._type(named)) is None:
            self.leave_out(row, f"the soldier type {shown(named)} is unknown")
            return warband
        soldier = self._soldier(warband, row, *found, illusion=illusion)
        status = key(row["status"].name())
        if status == "dead":
            return evolve(warband, dead=(*warband.dead, soldier))
        if status == "injured":
            warband = evolve(warband, absences=(*warband.absences, Absence(figure=soldier.id, why=Away.WOUNDED)))
        elif status not in ("", "active"):
            doubt = self.findings.keep(row["status"], f"{soldier}'s status {shown(row['status'].name())} is unknown")
            soldier = evolve(soldier, unknown=(*soldier.unknown, doubt))
        return members.with_soldier(warband, soldier)

    def _type(self, named: str) -> tuple[FigureType, bool] | None:
        """What a `type_key` stands for, and whether such a member is permanent."""
        kind = self.findings.find(naming.figure_type, named)
        if kind and (kind.kind is FigureKind.SOLDIER or kind.joins in _UNPREFIXED):
            return kind, True
        prefix, _, rest = named.lower().partition("_")
        kind = self.findings.find(naming.figure_type, rest) if prefix in _PREFIXES else None
        return (kind, _PREFIXES[prefix]) if kind and kind.kind is FigureKind.CREATURE else None

    def _soldier(self, warband: Warband, row: Part, kind: FigureType, permanent: bool, *, illusion: bool) -> Figure:
        findings, rules = self.findings, self.findings.rules
        usual = members.new_soldier(warband, kind, row["name"].name() or None, permanent and not illusion, rules)
        injuries, doubts = suffered(row, usual.name, findings)
        stats, of_stats = actual(row, usual.stats, injuries, findings)
        soldier = evolve(usual, stats=stats, injuries=tuple(it for _, it in injuries))
        if illusion:  # the effect is what holds its Health to 1
            effects = figure(kind, effects=[_ILLUSION], rules=rules).effects
            soldier = evolve(soldier, effects=effects, stats=evolve(stats, health=usual.stats.health))
        doubts += of_stats + self._changes(row, soldier)
        if soldier.stats != usual.stats:
            line = Part({stat.value: row[stat].value for stat in Stat if row[stat].given}, row.source, row.path)
            doubts.append(
                findings.keep(line, f"{soldier} has the file's {soldier.stats}, not the book's {usual.stats}")
            )
        return self._finished(soldier, row, _SOLDIER, doubts)

    def _changes(self, row: Part, member: Figure, fate: str = _STATS_ONLY) -> list[str]:
        """The mutations, modifications and horse of a member."""
        doubts = [
            self.findings.keep(each, f"{member}'s {what} {shown(label(each))} {fate}")
            for name, what in _CHANGES.items()
            for each in row[name].rows()
        ]
        rider = self.file["horse"]["rider"]
        if member.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE):
            rides = key(rider["kind"].name()) == member.type.kind
        else:
            rides = row["id"].in_use and rider["soldier_id"].name() == row["id"].name()
        return doubts + [f"{member}'s horse {fate}"] * rides

    def _finished(self, member: Figure, row: Part, read: set[str], doubts: list[str]) -> Figure:
        """With its items, its notes taken, and everything about it that was not understood."""
        findings = self.findings
        findings.note(member.name, row["notes"].text())
        items, of_items = self.belongings.carried(row, member.name)
        if "has_dagger" in read and row["has_dagger"].switch(default=True):
            items.append(naming.item(_FREE_WEAPON, findings.rules.content))
        unknown = dict.fromkeys(doubts + of_items + findings.keep_others(row.others(read), member.name))
        return members.carrying(evolve(member, unknown=tuple(unknown)), items, findings.rules)

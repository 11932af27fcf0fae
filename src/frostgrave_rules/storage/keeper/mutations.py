"""A figure's mutations, and how much of them Keeper has written into its stats."""

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import mutations
from frostgrave_rules.catalog.building import MOST_HEALTH
from frostgrave_rules.model.clauses import Verb
from frostgrave_rules.model.gathering import Active
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.sheets import changed_by
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.storage.keeper.extras import Extras
from frostgrave_rules.storage.keeper.parts import Findings, Part
from frostgrave_rules.storage.keeper.stats import label


def known(row: Part, findings: Findings) -> Mutation | None:
    """By its number, so long as any name agrees; or else by a name that only one has."""
    name = label(row)
    number = row["number"].whole(0) if isinstance(row.value, dict) else 0
    found = findings.find(mutations.mutation, str(number or name))
    return found if found and (not name or key(name) == key(found.name)) else None


def read_mutations(figure: Part, line: Part | None, extras: Extras) -> None:
    """`line` is None for the apprentice, whose stats are never read."""
    lasts = ", and only until the wizard next changes" if line is None else ""
    for row in figure["mutations"].rows():
        if (found := known(row, extras.findings)) is None:
            extras.doubt(row, f"{extras.whose}'s mutation {shown(label(row))} counts only in the stats{lasts}")
            continue
        extras.entries.append(found)
        if line is not None:
            _take_out(found, row, line, extras)


def _take_out(mutation: Mutation, row: Part, line: Part, extras: Extras) -> None:
    """Keeper notes what each stat was before it changed it."""
    backup = row["stat_backup"] if isinstance(row.value, dict) else Part(None, row.source, row.path)
    for stat in (each for each in Stat if line[each].given):
        clauses = [each for each in mutation.clauses if each.to == stat and not each.when]
        sure = backup.given or not clauses
        if clauses and backup[stat].given:
            stored, before = (each[stat].whole(0, -MOST_HEALTH, MOST_HEALTH) for each in (line, backup))
            after = before
            for clause in clauses:
                after = changed_by(after, Active(clause, clause.amount, mutation.name), stat)
            extras.in_stats[stat] += int(after) - before
            # A later change cannot be told from a halving, or from a stop at 0.
            sure = stored == after or (after >= 0 and all(each.verb is Verb.ADD for each in clauses))
        if not sure:
            extras.doubt(row, f"the file does not say what {extras.whose}'s {stat.capitalize()} is without {mutation}")

"""Works casting numbers out afresh, since the ones that Keeper stores can be stale."""

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog.building import MOST_STAT, school_penalty
from frostgrave_rules.catalog.naming import keys_of
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.magic import KnownSpell, Spell
from frostgrave_rules.storage.keeper.parts import Findings, Part


def known_spells(
    rows: Part, school: School | None, lowest: int, findings: Findings
) -> tuple[tuple[KnownSpell, ...], list[str]]:
    """The wizard's spells, and what was not understood of them."""
    # By school as well as name, since two books use one name for different spells.
    index = {(key(each.school), name): each for each in findings.rules.content.spells for name in keys_of(each)}
    known: dict[Spell, KnownSpell] = {}
    doubts = []
    for row in rows.rows():
        of, _, name = row["id"].name().rpartition("::")
        of, name = (of, name) if of else (row["school"].name(), row["name"].name() or name)
        spell = index.get((key(of), key(name)))
        if spell is None:
            doubts.append(findings.keep(row, f"the spell {shown(name)} of the school {shown(of)} is unknown"))
        elif spell in known:
            doubts.append(findings.keep(row, f"{spell} is listed again, and only its first row is read"))
        elif school is None and not row["cn"].in_use:
            doubts.append(findings.keep(row, f"{spell} has no casting number, and no school to work one out from"))
        else:
            number, doubt = _casting_number(row, spell, school, lowest, findings)
            known[spell] = KnownSpell(spell=spell, casting_number=number)
            doubts += [findings.keep(row, doubt)] if doubt else []
    return tuple(known.values()), doubts


def _casting_number(row: Part, spell: Spell, school: School | None, lowest: int, findings: Findings) -> tuple[int, str]:
    if school is None:
        return row["cn"].whole(1, 1, MOST_STAT), ""
    usual = spell.casting_number + school_penalty(school, spell, findings.rules)
    improved = usual - row["cn_improve"].whole(0, 0, MOST_STAT)
    if (base := row["base_cn"].whole(spell.casting_number)) != spell.casting_number:
        doubt = f"{spell} starts from the book's casting number {spell.casting_number}, not the file's {base}"
    elif improved <= (stored := row["cn"].whole(lowest)) < lowest:
        doubt = f"{spell} is held to the casting number {lowest}, though the file has {stored}"
    else:
        doubt = ""
    return max(improved, lowest), doubt

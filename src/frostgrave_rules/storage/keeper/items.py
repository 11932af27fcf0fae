"""Keeper's items: free text in slots, and a vault that lists the carried ones again."""

import re

from attrs import define, field, frozen

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.titles import CORE
from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.storage.keeper.parts import MOST_ROWS, MOST_UNKNOWN, Findings, Part
from frostgrave_rules.warbands.members import MOST_IN_VAULT

MOST_SLOTS = 50
STOCK_NOTE = "Found in game"

_BRACKETED = re.compile(r"(.*)\(([^()]*)\)", re.DOTALL)
_BONUS_FIRST = re.compile(r"(\+\d \w+) (.+)")
_BRAND = re.compile(r"(?:mystic brand\W*)?(.*)", re.DOTALL | re.IGNORECASE)
# Keeper writes a firearm's upgrades in brackets after its name; older files give each a slot, with this suffix.
_UPGRADES = {key(each): each for each in ("Double-barrelled", "Axe-gun", "Superior Craftsmanship", "Silver Bullets")}
_UPGRADE_SUFFIX = "Firearm Upgrade"
# Keeper's menus add a pack's size or a remark to these names.
_MENU_NAMES = {
    key(each): each.partition(" (")[0]
    for each in (
        *("Enchanted Scroll Wax (6 uses)", "Enchanted Vials (6 uses)", "Golden Fangs (6 uses)", "Jumping Beans (5)"),
        *("Stinkweed Extract (4)", "Tatakaka (bird/feather)", "Tookroot (x5 doses)"),
    )
}
_FIREARMS = ("pistol", "musket", "blunderbuss")


@frozen
class Written:
    """An item as the player wrote it."""

    part: Part
    name: str
    notes: str = ""


def written(listing: Part, most: int = MOST_ROWS) -> list[Written]:
    """From a list of names, a list of objects, or the oldest files' lines of text. Gaps are kept."""
    if isinstance(listing.value, str):
        listing = Part(listing.text().splitlines(), listing.source, listing.path)
    return [
        Written(row, row["name"].text(), row["notes"].text())
        if isinstance(row.value, dict)
        else Written(row, row.text())
        for row in listing.rows(most)
    ]


@define
class Belongings:
    """All that a warband owns. Each copy that a figure is found to carry is struck off the vault."""

    findings: Findings
    school: str
    """The wizard's, which says whose spell is meant where two share a name."""
    _vault: dict[Item | str, list[Written]] = field(factory=dict)
    _noted: dict[str, set[Item | None]] = field(factory=dict)
    _named: dict[str, Item | None] = field(factory=dict)
    _misses: int = 0

    def own(self, rows: list[Written]) -> None:
        for row in rows:
            if row.name or row.notes:
                item = self._item(row)
                self._vault.setdefault(item or self._plain(row), []).append(row)
                self._noted.setdefault(self._plain(row), set()).add(item)
                self._note(row)

    def carried(self, figure: Part, whose: str) -> tuple[list[Item], list[Lasting], list[str]]:
        """A figure's items, the brands among them, and what was not understood."""
        items, brands, doubts = [], [], []
        claimed = self.claim(figure)
        for row, item in claimed:
            self._note(row)
            if item is None and (brand := self._brand(row)):
                brands.append(brand)
                continue
            items += [item, *self._upgrades(row)] if item else []
            doubts += self._doubts(row, item, f"{whose}'s")
        guns = {(item, *self._upgrades(row)) for row, item in claimed if item and item.key in _FIREARMS}
        if len(guns) > 1 and any(len(gun) > 1 for gun in guns):
            what = f"{whose}'s upgrades go to whichever of its firearms is shot first"
            doubts.append(self.findings.keep(figure["item_slots"], what))
        slots = {key(row.name) for row in written(figure["item_slots"], MOST_SLOTS) if row.name}
        for row in written(figure["items"], MOST_SLOTS) if slots else ():
            if row.name and key(row.name) not in slots:
                doubts.append(self.findings.keep(row.part, f"{whose}'s item {shown(row.name)} is in no slot"))
            else:
                self._note(row)
        return items, brands, doubts

    def claim(self, figure: Part) -> list[tuple[Written, Item | None]]:
        """Strikes a figure's items off the vault."""
        rows = written(figure["item_slots"], MOST_SLOTS)
        if not any(row.name for row in rows):
            rows = written(figure["items"], MOST_SLOTS)
        claimed: list[tuple[Written, Item | None]] = []
        spills_over = None  # a two-slot weapon, which the next slot may repeat
        for row in rows:
            item = (self._item(row) or self._as_in_vault(row)) if row.name else None
            if not row.name or (item and item == spills_over):
                spills_over = None
                continue
            spills_over = item if item and item.slots > 1 else None
            claimed.append((row, item))
            if copies := self._vault.get(item or self._plain(row)):
                alike = [each for each in copies if self._upgrades(each) == self._upgrades(row)]
                if alike:
                    copies.remove(alike[-1])
            elif item is None:
                self._doubt_copies(row)
        return claimed

    def left(self) -> tuple[Item, ...]:
        """What nobody carries."""
        items = []
        for owned, rows in self._vault.items():
            for row in rows:
                item = owned if isinstance(owned, Item) else None
                self._doubts(row, item, "the vault's")
                items += [item, *self._upgrades(row)] if item else []
        return tuple(items)

    def _doubt_copies(self, row: Written) -> None:
        if any(self._noted.get(self._plain(row), ())):
            self.findings.keep(row.part, f"{shown(row.name)} is one of the vault's, but the file does not say which")

    def _doubts(self, row: Written, item: Item | None, whose: str) -> list[str]:
        if item is None:
            return [self.findings.keep(row.part, f"{whose} item {shown(row.name)} is unknown, and has no effect")]
        if not item.recharges and (item.charges or 0) > 1:
            return [self.findings.keep(row.part, f"{whose} {item} counts as full: Keeper does not record what is left")]
        return []

    def _note(self, row: Written) -> None:
        if row.notes != STOCK_NOTE:
            self.findings.note(row.name, row.notes)

    def _item(self, row: Written) -> Item | None:
        """The item of this name. One that needs a spell may have it as its whole note."""
        name = self._without_book(row.name)
        if firearm := _upgraded(name):
            return self._find(firearm[0], row.part)
        name = _MENU_NAMES.get(key(name), name)
        turned = _BONUS_FIRST.fullmatch(name)
        if name != row.name and (own := self._of_book(name, row)):
            return own
        found = self._find(f"{turned[2]} {turned[1]}" if turned else name, row.part)
        if found is None and row.notes and row.notes != STOCK_NOTE:
            noted = self._find(f"{name} ({row.notes})", row.part)
            return noted if noted and noted.spell and key(noted.spell) == key(row.notes) else None
        return found and self._of_own_school(found)

    def _of_own_school(self, item: Item) -> Item:
        content = self.findings.rules.content
        spells = [each for each in content.spells if key(each.school) == key(self.school)] if item.spell else []
        own = next((each for each in spells if key(item.spell) in naming.keys_of(each)), None)
        blank = own and next((each for each in content.items if each.id == item.id and each.names_spell), None)
        return naming.of_spell(blank, own) if own and blank else item

    def _upgrades(self, row: Written) -> list[Item]:
        _, names = _upgraded(self._without_book(row.name)) or ("", [])
        return [item for name in names if (item := self._find(name, row.part))]

    def _brand(self, row: Written) -> Lasting | None:
        """Keeper has no place for a brand but the slot that it takes."""
        found = self.findings.find(naming.condition, _BRAND.sub(r"\1", self._without_book(row.name)))
        return found if found and found.family == "brand" else None

    def _of_book(self, name: str, row: Written) -> Item | None:
        """Books share some names, and the suffix says whose is meant."""
        book, listed = key(row.name.rpartition("(")[2]), self.findings.rules.content.items
        alike = [each for each in listed if key(each.book) == book and key(name) in naming.keys_of(each)]
        return next((each for each in alike if not each.names_spell), None)

    def _as_in_vault(self, row: Written) -> Item | None:
        """A slot has no note, so it takes its spell from the vault if every copy there agrees."""
        copies = self._noted.get(self._plain(row), set())
        return next(iter(copies)) if len(copies) == 1 else None

    def _find(self, name: str, part: Part) -> Item | None:
        if name not in self._named:
            self._named[name] = self.findings.find(naming.item, name)
            self._misses += self._named[name] is None
            if self._misses > MOST_UNKNOWN:
                raise LimitExceeded(f"{part}: more than {MOST_UNKNOWN:,} items are not understood")
        return self._named[name]

    def _plain(self, row: Written) -> str:
        name = self._without_book(row.name)
        return key(name) or name

    def _without_book(self, name: str) -> str:
        """Only a book in use is dropped, since another book's item may share its name with one of ours."""
        parts = _BRACKETED.fullmatch(name)
        books = map(key, (CORE.title, _UPGRADE_SUFFIX, *self.findings.rules.books))
        return parts[1].strip() if parts and key(parts[2]) in books else name


def _upgraded(name: str) -> tuple[str, list[str]] | None:
    """A firearm and its upgrades, if the name is no more than that."""
    firearm, *rest = (each for each in re.split(r"[(),+]", name) if each.strip()) if key(name) else [name]
    if key(firearm) in _FIREARMS and rest and all(key(each) in _UPGRADES for each in rest):
        return firearm, sorted({_UPGRADES[key(each)] for each in rest})
    return None


def belongings(file: Part, findings: Findings) -> Belongings:
    rows, older = written(file["vault_items"], MOST_IN_VAULT), file["vault"]
    if rows and older.in_use:
        findings.keep(older, "the older vault is not read, since the file has a newer one")
    owned = Belongings(findings, file["wizard"]["school"].name())
    owned.own(rows or written(older, MOST_IN_VAULT))
    return owned

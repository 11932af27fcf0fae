"""Tables that a die is rolled on."""

from attrs import frozen


@frozen(kw_only=True, cache_hash=True)
class Row:
    """What some rolls give."""

    least: int
    most: int
    gives: tuple[str, ...]


@frozen(kw_only=True, cache_hash=True)
class RollTable:
    name: str
    rows: tuple[Row, ...]
    sides: int = 20

    def read(self, roll: int) -> tuple[str, ...]:
        """A modified roll past either end reads that end."""
        roll = min(max(roll, 1), self.sides)
        return next(row.gives for row in self.rows if row.least <= roll <= row.most)

    def chances(self) -> list[tuple[tuple[str, ...], float]]:
        return [(row.gives, (row.most - row.least + 1) / self.sides) for row in self.rows]

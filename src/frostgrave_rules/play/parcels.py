"""Warbands on their way to a worker.

An unpickled entry is equal to the catalog's but is another object, so every cache would compare it field by field.
"""

import io
import pickle
from functools import cached_property, lru_cache

from attrs import astuple

from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband


class Parcel:
    """Warbands that are packed once, unpacked once in each process, and there hold its own catalog's entries."""

    def __init__(self, warbands: tuple[Warband, ...], rules: Ruleset) -> None:
        self.warbands, self.rules = warbands, rules

    @cached_property
    def _packed(self) -> bytes:
        file = io.BytesIO()
        _Packer(file, self.rules).dump(self.warbands)
        return file.getvalue()

    def __reduce__(self) -> tuple[object, ...]:
        return _unpacked, (self._packed, self.rules)


def _entries(rules: Ruleset) -> list[Entry]:
    return [each for shelf in astuple(rules.content, recurse=False) for each in shelf if isinstance(each, Entry)]


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, rules: Ruleset) -> None:
        super().__init__(file)
        self._places = {entry: (place, entry.id) for place, entry in enumerate(_entries(rules))}

    def persistent_id(self, value: object) -> tuple[int, str] | None:
        return self._places.get(value) if isinstance(value, Entry) else None


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, rules: Ruleset) -> None:
        super().__init__(file)
        self._entries = {(place, entry.id): entry for place, entry in enumerate(_entries(rules))}

    def persistent_load(self, place: tuple[int, str]) -> Entry:
        if place not in self._entries:
            raise pickle.UnpicklingError("this worker's books differ; install the same version on every machine")
        return self._entries[place]


@lru_cache(maxsize=16)
def _unpacked(packed: bytes, rules: Ruleset) -> Parcel:
    return Parcel(_Unpacker(io.BytesIO(packed), rules).load(), rules)

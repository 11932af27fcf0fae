"""The words of Supplies & Cargo Transports."""

from enum import StrEnum


class SupplyQuantity(StrEnum):
    CARGO = "cargo"  # supply points that the warband's transport holds
    SUPPLIES_MADE = "supplies_made"  # after each game
    SNACKS = "snacks"  # points that its bearer counts as having eaten
    SUPPLIES_EACH = "supplies_each"  # on an item that is shared out: the cost for each member who has some
    PUSHED = "pushed"  # half inches that a push moves a transport
    DRIVES = "drives"  # inches that a transport moves by itself in a turn


class SupplyFlag(StrEnum):
    NEEDS_NO_FOOD = "needs_no_food"
    FORAGES = "forages"  # it eats only after a game in which it falls
    TRANSPORT = "transport"  # on a resource: it is the vehicle, which the rest of its family improve
    SPOILT_BY_FUMBLE = "spoilt_by_fumble"  # on a resource that `summons`: a natural 1 uses it up
    FLOATS = "floats"  # a transport that can enter deep water
    STRIKES_BACK = "strikes_back"  # a transport that does damage when it wins a fight


class SupplyFact(StrEnum):
    POSSESSION = "possession"  # a Will Roll to keep a spirit out, or to be rid of it

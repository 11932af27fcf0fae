"""Numbers and switches as people type them."""

from decimal import Decimal, InvalidOperation

from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_MOST_DIGITS = 30


def whole(text: str) -> int:
    """A whole number, as 1000000, 1_000_000 or 1e6."""
    try:
        number = Decimal(text)
        if number.is_finite() and number.adjusted() >= _MOST_DIGITS:
            raise BadArgument(f"{shown(text)} is far too big")
        if number.is_finite() and number == number.to_integral_value():
            return int(number)
    except InvalidOperation:
        pass
    raise BadArgument(f"{shown(text)} is not a whole number")


def switch(what: str, text: str) -> bool:
    """True or false, in any usual spelling."""
    if (found := _SWITCHES.get(text.strip().lower())) is None:
        raise BadArgument(f"{what} must be true or false, not {shown(text)}")
    return found

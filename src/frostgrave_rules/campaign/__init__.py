"""What happens between games. Each step is pure: a warband and dice in, a ledger with the new warband out."""

from frostgrave_rules.campaign.ledgers import Ledger, Line

__all__ = ["Ledger", "Line"]

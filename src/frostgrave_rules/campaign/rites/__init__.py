"""What each Out of Game spell does to a warband. An entry names one of `RITES`."""

from frostgrave_rules.campaign.rites import curing, embedding, fortunes, recruiting, supplements, writing

RITES = {**curing.RITES, **embedding.RITES, **fortunes.RITES, **supplements.RITES, **recruiting.RITES, **writing.RITES}

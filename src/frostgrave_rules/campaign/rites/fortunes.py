"""Spells that change the caster's own lot, or the treasure of the next game."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, still_here
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands.household import says


def _lasting(wish: Wish) -> Boon:
    has = any(effect.lasting == wish.spell.magic.lasting for effect in wish.caster.effects)
    wish.need(not has, f"{wish.caster} already has {wish.spell}")
    for soldier in wish.warband.soldiers:
        refuses = partial(says, soldier.type, CampaignFlag.WILL_NOT_SERVE)
        barred = refuses({f"spell:{wish.spell.key}"}) and not refuses()
        wish.need(not barred, f"a warband cannot have both that and a {soldier.type}")
    return Boon(wish.warband)


def _study(wish: Wish) -> Boon:
    fallen = still_here(wish, wish.last_game().fallen)
    fell = wish.caster.id in [fates.named(wish.warband, name).id for name in fallen]
    wish.need(not fell, f"{wish.caster} fell in the last game")
    return Boon(
        wish.warband, f"{wish.caster} learns from its reading", experience=wish.rules.options.experience_per_study
    )


def _foresee(wish: Wish) -> Boon:
    interval = evolve(wish.warband.interval, secrets=wish.warband.interval.secrets + 1)
    return Boon(evolve(wish.warband, interval=interval), "one treasure of the next game will be rolled for twice")


def _reveal(wish: Wish) -> Boon:
    wish.need(not wish.warband.interval.secrets, "a warband can place only one such token")
    return _foresee(wish)._replace(text="the next game will have one more treasure token")


def _feign(wish: Wish) -> Boon:
    interval = evolve(wish.warband.interval, decoys=wish.warband.interval.decoys + 1)
    return Boon(evolve(wish.warband, interval=interval), "the next game will have a false treasure token")


def _transcend(wish: Wish) -> Boon:
    return Boon(evolve(wish.warband, transcended=True), f"{wish.caster} leaves this world, and wins the campaign")


RITES: Mapping[str, Rite] = {
    "": Rite(_lasting),
    "study": Rite(_study),
    "foresee": Rite(_foresee),
    "reveal": Rite(_reveal),
    "feign": Rite(_feign),
    "transcend": Rite(_transcend),
}

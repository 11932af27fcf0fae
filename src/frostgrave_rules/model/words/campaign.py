"""The supplements' words for warbands and campaigns.

Between games a member's clauses are read along with those of the base, and of any vault item that `works_in_vault`.
When a soldier is hired, `foe:` speaks of the wizard, and `spell:` and `school:` of what the wizard knows and is.
"""

from enum import StrEnum


class CampaignQuantity(StrEnum):
    """More for `Quantity`."""

    UNLOCKS_AT = "unlocks_at"  # an artefact: the target number of the Will Roll after a game that wakes it
    SURVIVAL_ROLL = "survival_roll"  # its bearer's roll on a Survival Table
    SURVIVAL_BONUS = "survival_bonus"  # the bonus that a wizard has on that roll; `ignore` takes it away
    DIES_ON = "dies_on"  # a natural Survival Roll of this or less is death, whatever is added
    EXPERIENCE = "experience"  # for the wizard after each game that its bearer plays, within the limit for a game
    EXTRA_EXPERIENCE = "extra_experience"  # the same, outside the limit
    INCOME = "income"  # gold after each game in which its bearer plays and does not fall
    UPKEEP = "upkeep"  # gold for each game, without which it leaves
    COST = "cost"  # of hiring it
    SPECIALISTS = "specialists"  # how many the warband may have
    SOLDIERS = "soldiers"  # likewise
    MOST_HIRED = "most_hired"  # `at_most`: how many of its type, or with the trait that says this, a warband may have
    ITEM_SLOTS = "item_slots"
    POTION_SLOTS = "potion_slots"  # more slots, for potions alone; a bag that fills one slot and holds two adds 2
    SCROLL_SLOTS = "scroll_slots"  # likewise for scrolls
    POTION_OR_SCROLL_SLOTS = "potion_or_scroll_slots"
    AMMUNITION_SLOTS = "ammunition_slots"  # likewise for items of the family "ammunition"
    POTIONS_CARRIED = "potions_carried"  # `at_most`
    BRAWLS_ON = "brawls_on"  # before each game, a d20 of this or more hurts a random comrade ...
    BRAWL_DAMAGE = "brawl_damage"  # ... who starts the game this much down
    OUT_OF_GAME_HELP = "out_of_game_help"  # added to one Out of Game Casting Roll between games; `spell:` narrows it
    GRIMOIRE_PRICE = "grimoire_price"  # added to what the warband gets for a grimoire
    KEEPS_POTION_ON = "keeps_potion_on"  # a potion that this item has sealed outlasts a use on a d20 of this or more
    HARVESTS = "harvests"  # Monster Hunting: more components from each of its kills
    PRIZE_GOLD = "prize_gold"  # Monster Hunting: more gold for each prize that the warband sells
    SCROLL_PRICE = "scroll_price"
    COMPONENT_SLOTS = "component_slots"  # slots for items of the family "component" alone
    STARTS_DOWN = "starts_down"  # Health that it has lost when each game begins
    SURVIVAL_HELP = "survival_help"  # a vault item: added to one Survival Roll after each game; a total past 20 ends it
    OFFERING_EARNS = "offering_earns"  # experience for an offering before a game, of the gold or Health below
    OFFERING_GOLD = "offering_gold"
    OFFERING_HEALTH = "offering_health"
    RISKY_LESSON = "risky_lesson"  # a vault item: experience after each game, unless a roll of 1 costs a spell
    CASTING_REWARD = "casting_reward"  # a resource: experience once a game, for casting a spell that fits
    BURNT_FOR = "burnt_for"  # with `spell:`, the experience for destroying that grimoire
    INGREDIENT_SAVING = "ingredient_saving"  # gold off what a potion costs to brew
    TITHE = "tithe"  # a treasure is given up after each game, or else this much gold
    EDGE_ROLL = "edge_roll"  # added to the roll for first choice of table edge
    DECIPHERS_AT = "deciphers_at"  # with `school:`, the target number to read one of a ciphered grimoire's spells
    CIPHER_NUMBER = "cipher_number"  # added to the casting numbers of its spells, for a reader of the `school:`
    CHARGE_WORTH = "charge_worth"  # what each spent charge takes off its sale price
    LIMB_UPKEEP = "limb_upkeep"  # a prosthetic: gold after each game
    SURCHARGE = "surcharge"  # on a wizard: added to the price of each soldier, of whom `foe:` speaks
    COMPANIONS = "companions"  # on a wizard: more animal companions for each spellcaster
    NEEDS_LEVEL = "needs_level"  # a state that a wizard takes in ranks: the level for this one
    TURNING_PENALTY = "turning_penalty"  # a type that a wizard can turn into: added to each of its casting numbers
    HEALING_PRICE = "healing_price"  # a wizard whose Health does not come back by itself: the gold for each point
    HEALS_PER_FALLEN = "heals_per_fallen"  # what such a wizard may regain for each comrade who fell
    FITS_GIANT_ON = "fits_giant_on"  # a giant: the d20 on which a magic weapon that its warband finds is of its size
    CHARM_DISCOUNT = "charm_discount"  # a resource: per cent off one purchase, for casting the `spell:` after a game
    # On a wizard, each of these takes the place of the option of its name.
    LEVEL_COST = "level_cost"
    EXPERIENCE_CAP = "experience_cap"
    STARTING_GOLD = "starting_gold"
    MOST_FIGHT = "most_fight"
    MOST_SHOOT = "most_shoot"
    MOST_WILL = "most_will"
    MOST_HEALTH = "most_health"
    OWN_SPELLS = "own_spells"  # on a wizard: it starts with this many spells of its school, and no others


class CampaignFlag(StrEnum):
    """More for `Flag`."""

    # Who may carry an item: `{ flag = "cannot_carry", unless = ["self:wizard", "self:apprentice"] }` on the item.
    # Here `school:` is the school of a spellcaster who would carry it.
    CANNOT_CARRY = "cannot_carry"
    ONE_EACH = "one_each"  # on an item that is not magic: nobody carries two
    NEEDS_NO_SLOT = "needs_no_slot"  # on an item: whoever this holds for carries it free, even with no slots at all
    ALWAYS_ALLOWED = "always_allowed"  # on an item: the usual bars on arms and armour do not apply to it
    WORKS_IN_VAULT = "works_in_vault"  # on an item: its clauses hold for every member, and nobody need carry it
    # A soldier that takes an item in the vault or a resource has `needs_leave`. It is that item or resource that
    # names it: `{ flag = "has_leave", when = ["self:werewolf"] }`. With no such entry, it cannot be hired.
    NEEDS_LEAVE = "needs_leave"
    HAS_LEAVE = "has_leave"
    WILL_NOT_SERVE = "will_not_serve"  # `when = ["foe:undead"]`: here `foe:` is each other member in turn
    MAKES_SPECIALIST = "makes_specialist"  # its bearer counts as one
    LEGENDARY = "legendary"  # a Legendary Soldier; it is not also a `specialist`
    BROKEN_BY = "broken_by"  # on an item: its bearer's suffering the injury that `foe:` names
    MISSES_GAME = "misses_game"  # a condition that a game leaves: its bearer sits out the next
    KENNELLED = "kennelled"  # it can have the place that a kennel gives a hound
    NO_MODIFICATION = "no_modification"  # a construct that takes no more modifications
    SURVIVAL_REROLL = "survival_reroll"  # one re-roll of a bad Survival Roll; an item with charges spends one
    DEATH_REROLL = "death_reroll"  # the same, of a death alone
    REROLLS_GRIMOIRES = "rerolls_grimoires"  # the warband may re-roll the spell of a grimoire that it finds
    REROLLS_POTION = "rerolls_potion"  # the warband may re-roll one potion that it finds after each game
    CAPTAIN = "captain"  # it picks its own arms, knows tricks, gains levels and can be permanently injured
    NO_ARMOUR = "no_armour"  # a type of figure that takes neither armour nor a shield
    ALWAYS_SOLD = "always_sold"  # an item that can be bought whatever the black market offers
    # Like `has_leave`, these are on an item, a resource or a wizard's state, and each copy serves one soldier.
    EXTRA_PLACE = "extra_place"  # the soldier is above the limit
    COUNTS_AS_STANDARD = "counts_as_standard"
    FOR_ANY_NUMBER = "for_any_number"  # one copy serves them all
    CAPTURES = "captures"  # its leave is for a creature that is felled in a game, and not for a hired one
    COMMANDS = "commands"  # likewise, for one that is under the warband's control as a game ends
    MAY_RECRUIT = "may_recruit"  # with `spell:`, a further creature that the spell can bring
    SICKBED = "sickbed"  # with a healer in the warband, one wounded soldier can be stood in for
    REPEATABLE = "repeatable"  # a base can have several
    LEADS = "leads"  # a type of wizard, `when` it is of a `school:` that has its own
    NO_APPRENTICE = "no_apprentice"
    CANNOT_LEARN = "cannot_learn"  # with `spell:` or `school:`
    CANNOT_IMPROVE = "cannot_improve"  # with `roll:` and a stat
    NEEDS_NO_GRIMOIRE = "needs_no_grimoire"
    CANNOT_BE_REVIVED = "cannot_be_revived"
    COMES_OF = "comes_of"  # a trait that the `spell:` leaves on its target
    NOT_FOR = "not_for"  # that trait, or with `spell:` that spell, cannot be put on a figure for which this holds
    WILL_IS_ZERO = "will_is_zero"  # its printed Will is replaced
    SPARE_BODY = "spare_body"  # an effect in which a dead wizard lives on
    OUTLASTS = "outlasts"  # an item that remains when its last charge is spent between games
    SAVES_AN_ITEM = "saves_an_item"  # a resource: after each game, from a death or a Close Call
    MIXES_POTIONS = "mixes_potions"  # a resource: two of them, once after each game
    FREE_ARMS = "free_arms"  # a resource: mundane weapons cost nothing
    FOUND_ONLY = "found_only"  # with `spell:`, that grimoire cannot be bought
    RECIPE = "recipe"  # an item without which a potion that `needs_leave` cannot be brewed
    KEEPS_GUEST = "keeps_guest"  # with `spell:`, what it brings for one game stays for good
    MARKS_RECRUIT = "marks_recruit"  # with `spell:`, what it brings has the condition of this item's name
    DOUBLES_COMPONENTS = "doubles_components"  # Monster Hunting: in brewing
    REROLLS_TREASURE = "rerolls_treasure"  # one roll for treasure after each game
    KEEPS_ONE_AWAY = "keeps_one_away"  # a member misses each game
    FORGETS = "forgets"  # a random spell, for each game
    PRAYS = "prays"  # its first activation is one move
    FLAW = "flaw"  # a condition whose first clause is the stat that a construct loses by a modification
    JOINS_ORDERS = "joins_orders"  # it can be of a knightly order
    STABLES = "stables"  # a resource: room for one item of the family "mount"
    GRANTS_ATTRIBUTE = "grants_attribute"  # a boon: a roll for a minor demonic attribute
    SETS_ASIDE = "sets_aside"  # on an item or an effect: the injury that `self:` names does nothing
    # Which prosthetics it has, for their upgrades.
    FALSE_TOES = "false_toes"
    FALSE_LEG = "false_leg"
    FALSE_ARM = "false_arm"
    FALSE_FINGERS = "false_fingers"
    SACRIFICE = "sacrifice"  # the two halves of a pact
    BOON = "boon"
    ANIMAL_FEATURE = "animal_feature"  # one comes with a beastcrafter's last rank


class CampaignFact(StrEnum):
    """More for `Fact`."""

    BASE_SUMMONS = "base_summons"  # the warband's base has somewhere to summon demons

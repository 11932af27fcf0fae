"""`frostgrave warhammer`. Its own commands are added only once it is named, so that no other waits for them."""

from frostgrave_rules.cli.parsing import Parser, Subparsers


def add_commands(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "warhammer",
        help="odds and rules for Warhammer (1983)",
        description="Odds and rules for the first edition of Warhammer.",
        epilog='Try: frostgrave warhammer shoot "wood elf" orc --models 10 --weapon "elf bow" --range 20',
    )
    parser.deferred = _complete


def _complete(parser: Parser, given: list[str]) -> None:
    from frostgrave_rules.cli.warhammer import battles, browsing

    parser.set_defaults(run=lambda _: parser.error(f"give a command: {', '.join(parser.commands)}"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for family in (battles, browsing):
        family.add_commands(subparsers)
    if not given or given[0] not in parser.commands:  # finding the rest imports the whole game
        from frostgrave_rules.cli.warhammer import rolls

        rolls.add_commands(subparsers)

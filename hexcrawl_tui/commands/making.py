"""`new`."""

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.shell import shell_word
from hexcrawl_tui.commands.commands import COMMANDS
from hexcrawl_tui.commands.output import say, show_progress
from hexcrawl_tui.files.campaign import creating
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions


def new(campaign: str, rules: str, sample: bool, seed: int | None, size: str | None) -> None:
    folder = campaign_folder(campaign)
    creating.require_free(folder)
    if seed is not None and abs(seed) >= 2**63:
        raise Refusal("A seed may have up to 18 digits.")
    if sample and size is not None:
        raise Refusal("A sample has its own size. Leave out --sample or --size.")
    if sample:
        creating.copy_sample(folder, rules, seed)
    else:
        seed = creating.new_seed() if seed is None else seed
        options = WorldOptions(
            seed, size=None if size is None else creating.parse_size(size), progress=show_progress
        )
        creating.create_campaign(folder, creating.generate_spec(rules, options))
        show_progress("", 1)
    say(
        [
            f"Made {folder}",
            f"To play it: hexcrawl {'play ' * (campaign in COMMANDS)}{shell_word(campaign)}",
        ]
    )

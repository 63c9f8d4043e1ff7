"""`new`."""

from hexcrawl_tui.cli.commands import COMMANDS
from hexcrawl_tui.cli.output import say, show_progress
from hexcrawl_tui.errors import Refusal
from hexcrawl_tui.rules.common.ruleset import Brief
from hexcrawl_tui.shell import shell_word
from hexcrawl_tui.storage import founding
from hexcrawl_tui.storage.places import campaign_folder


def new(campaign: str, rules: str, sample: bool, seed: int | None, size: str | None) -> None:
    folder = campaign_folder(campaign)
    founding.require_free(folder)
    if seed is not None and abs(seed) >= 2**63:
        raise Refusal("A seed may have up to 18 digits.")
    if sample and size is not None:
        raise Refusal("A sample has its own size. Leave out --sample or --size.")
    if sample:
        founding.copy_sample(folder, rules, seed)
    else:
        seed = founding.new_seed() if seed is None else seed
        brief = Brief(
            seed, size=None if size is None else founding.parse_size(size), progress=show_progress
        )
        founding.found(folder, founding.generated(rules, brief))
        show_progress("", 1)
    say(
        [
            f"Made {folder}",
            f"To play it: hexcrawl {'play ' * (campaign in COMMANDS)}{shell_word(campaign)}",
        ]
    )

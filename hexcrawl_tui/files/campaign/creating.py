"""Makes new campaign folders. Each appears whole, or not at all."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from random import SystemRandom
from tempfile import mkdtemp

import msgspec

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.basics.tables import Library
from hexcrawl_tui.files import CAMPAIGN
from hexcrawl_tui.files.campaign.loading import from_texts, read_texts
from hexcrawl_tui.files.campaign.rule_files import choose_rules
from hexcrawl_tui.files.toml.reading import read_as
from hexcrawl_tui.files.toml.writing import file_text
from hexcrawl_tui.files.user.folders import shipped_folder
from hexcrawl_tui.game.rules import sample_for
from hexcrawl_tui.game.rules.common.rule_set import READY_COIN, WorldOptions
from hexcrawl_tui.game.rules.common.solo.heroes import Wishes, make_hero
from hexcrawl_tui.world.specs import CampaignSpec

_PREAMBLE = """\
# `text` is read to the players, and `note` is for the GM alone.
# You can edit this at any time, even in mid-game. `hexcrawl check` lists any mistakes.

"""
SOLO_RATIONS = 21  # the most that a lone character starts with
_MAP_HINT = "One character a hex, and . for none. Each road or river is a chain of neighbours."


def new_seed() -> int:
    return SystemRandom().randrange(1_000_000)


def generate_spec(rules: str, options: WorldOptions) -> CampaignSpec:
    """Generate a playable campaign. Here `rules` is a rule set's name, or a rule file's path."""
    chosen, _ = choose_rules(rules)
    return chosen.outfit(chosen.generate(Library({}, chosen.tables), options))


def make_playable(spec: CampaignSpec, rules: str) -> CampaignSpec:
    """Put a map under a rule set, and add a ready party if it has none."""
    return choose_rules(rules).rules.outfit(spec)


def campaign_text(spec: CampaignSpec) -> str:
    """Spell a new `campaign.toml`. Its title, rules and map's shape are written even if default."""
    data = {"title": spec.title, "rules": spec.rules} | msgspec.to_builtins(spec)
    shape = {"orientation": spec.map.orientation, "shifted": spec.map.shifted}
    data["map"] = shape | {"first": spec.map.first} | data.get("map", {})
    in_order = {key: data[key] for key in CampaignSpec.__struct_fields__ if key in data}
    return _PREAMBLE + file_text(in_order, {"map": _MAP_HINT})


def campaign_texts(spec: CampaignSpec, rules: str = "") -> dict[str, str]:
    """Spell a new campaign's files. If `rules` is the path of a rule file, one is a copy of it."""
    return {CAMPAIGN: campaign_text(spec), **choose_rules(rules or spec.rules).texts}


def create_campaign(
    folder: Path, spec: CampaignSpec, rules: str = "", solo: Wishes | None = None
) -> None:
    texts = campaign_texts(spec, rules)
    if solo is None:
        create_from_texts(folder, texts, read_as(msgspec.to_builtins(spec), CampaignSpec, CAMPAIGN))
    else:
        create_from_texts(folder, _for_solo(texts, solo, spec.start.seed))


def _for_solo(texts: dict[str, str], wishes: Wishes, seed: int | None) -> dict[str, str]:
    """Give a campaign to one character, with a prologue.

    One that is written for solo play has both, and keeps them unless the player wishes otherwise.
    """
    from hexcrawl_tui.files.toml.patching import patched

    campaign = from_texts(texts)
    spec = campaign.spec
    if spec.solo and not any(wishes):
        return texts
    hero = make_hero(campaign.tables, new_seed() if seed is None else seed, wishes)
    rations = min(spec.start.rations, SOLO_RATIONS)
    text = patched(
        texts[CAMPAIGN],
        (("solo",), True),
        (("start", "prologue"), True),
        (("start", "rations"), rations),
        (("start", "coin"), READY_COIN),
        (("party",), [msgspec.to_builtins(hero)]),
    )
    return texts | {CAMPAIGN: text}


def copy_sample(
    folder: Path, rules: str, seed: int | None = None, solo: Wishes | None = None
) -> None:
    """Copy the sample that suits a rule set, and put it under those rules."""
    from hexcrawl_tui.files.toml.patching import patched

    chosen, rule_files = choose_rules(rules)
    sample = sample_for(chosen.name)
    texts = read_texts(shipped_folder("saves") / sample) | rule_files
    if sample != chosen.name:
        rations = chosen.outfit(from_texts(texts).spec).start.rations
        changes = (("rules",), chosen.name), (("start", "rations"), rations)
        texts[CAMPAIGN] = patched(texts[CAMPAIGN], *changes)
    if solo is not None:
        texts = _for_solo(texts, solo, seed)
    if seed is not None:
        unseeded = re.sub(r"(?m)^seed =.*\n", "", texts[CAMPAIGN])
        texts[CAMPAIGN] = re.sub(r"(?m)^\[start\](\r?\n)", rf"\g<0>seed = {seed}\1", unseeded)
    create_from_texts(folder, texts)


def require_free(folder: Path) -> None:
    """Refuse a folder that exists and is not empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} exists already, and is left as it is. Choose another name.")


def create_from_texts(
    folder: Path, texts: Mapping[str, str], spec: CampaignSpec | None = None
) -> None:
    """Check that the texts load, then write them. `campaign.toml` arrives last.

    It is not parsed if it was spelt from `spec`.
    """
    from_texts(texts, spec=spec)
    scratch = None
    try:
        require_free(folder)
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(mkdtemp(prefix=".new-", dir=folder))
        for name, text in texts.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(text.encode())
        for path in sorted(scratch.iterdir(), key=lambda path: path.name == CAMPAIGN):
            path.rename(folder / path.name)
    except OSError as error:
        raise Refusal(f"{folder} cannot be made ({error.strerror}).") from None
    finally:
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
            if not any(folder.iterdir()):
                folder.rmdir()

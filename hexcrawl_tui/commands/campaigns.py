"""The commands that make and mend campaigns: `new`, `import`, `rules`, `check` and `recover`."""

from pathlib import Path

from hexcrawl_tui.basics.errors import FileProblems, Refusal
from hexcrawl_tui.basics.hexes import Layout, parse_hex
from hexcrawl_tui.basics.shell import shell_word
from hexcrawl_tui.basics.text import count, fold
from hexcrawl_tui.commands.arguments import COMMANDS
from hexcrawl_tui.commands.output import say, show_progress
from hexcrawl_tui.files import CAMPAIGN, STOCK
from hexcrawl_tui.files.campaign.loading import copy_notices, from_texts_cached, load, read_texts
from hexcrawl_tui.files.campaign.rule_files import unused_rule_files
from hexcrawl_tui.files.user.folders import campaign_folder
from hexcrawl_tui.game.rules import NAMES
from hexcrawl_tui.game.rules.common.rule_set import WorldOptions
from hexcrawl_tui.world.grid import parse_size
from hexcrawl_tui.world.specs import Density, Tone


def new(
    campaign: str,
    rules: str,
    sample: bool,
    seed: int | None,
    size: str | None,
    solo: bool,
    tone: Tone | None,
    density: Density | None,
) -> None:
    from hexcrawl_tui.files.campaign import creating
    from hexcrawl_tui.game.rules.common.solo.heroes import Wishes

    folder = campaign_folder(campaign)
    creating.require_free(folder)
    if seed is not None and abs(seed) >= 2**63:
        raise Refusal("A seed may have up to 18 digits.")
    if sample and size is not None:
        raise Refusal("A sample has its own size. Leave out --sample or --size.")
    if sample and (tone or density):
        raise Refusal("A sample is written already. Leave out --sample, or --tone and --density.")
    wishes = Wishes() if solo else None
    if sample:
        creating.copy_sample(folder, rules, seed, wishes)
    else:
        seed = creating.new_seed() if seed is None else seed
        sides = None if size is None else parse_size(size)
        tone, density = tone or "mixed", density or "normal"
        options = WorldOptions(seed, Layout(), sides, show_progress, tone, density)
        spec = creating.generate_spec(rules, options)
        creating.create_campaign(folder, spec, rules, wishes)
        show_progress("", 1)
    command = "hexcrawl play" if campaign in COMMANDS else "hexcrawl"
    say([f"Made {folder}", f"To play it: {command} {shell_word(campaign)}"])


def import_file(
    file: str, campaign: str, rules: str | None, replace: bool, encoding: str | None
) -> None:
    """Import a map, a key or tables. The campaign is locked last, so a refusal leaves no trace."""
    from hexcrawl_tui.files.importers.result import quoted, some
    from hexcrawl_tui.store import importing
    from hexcrawl_tui.store.store import Store

    path, folder, name = Path(file), campaign_folder(campaign), shell_word(campaign)
    existing = load(folder) if (folder / CAMPAIGN).exists() else None
    imported = importing.read(path, existing, encoding or "", rules or NAMES[0])
    report = importing.preview(imported, existing)
    if imported.campaign is not None and not (existing and imported.key):
        importing.create_from_map(imported, folder, rules or NAMES[0])
        say([*report, f"Made {folder}", f"To play it: hexcrawl {name}"])
        return
    if existing is None:
        what, it = ("a key with no terrain", "it") if imported.key else ("tables", "them")
        what = "creatures" if not (imported.key or imported.tables) else what
        raise Refusal(
            f"{path.name} holds {what}, and there is no campaign in {folder} to add {it} to. "
            f"Make one first: hexcrawl new {name}"
        )
    if not replace and (taken := importing.clashes(imported, existing)):
        raise Refusal(
            f"{path.name} was not imported. The campaign has "
            f"{some(map(quoted, taken))} already. Use other names in the file, or add --replace."
        )
    with Store(folder, writing=True) as store:
        if not imported.key:
            importing.add_tables(imported, store, path.name, replace)
        else:
            plan = importing.add_key(imported, store, replace)
            report = importing.preview(imported, existing, plan)
            if not plan.changes:
                say([*report, f"{folder} has all of it already."])
                return
        store.write()
    if rules and fold(rules) != existing.rules:
        report.append(f"--rules is for maps. The campaign is still played by {existing.rules}.")
    say([*report, f"Added to {folder}", f"To take it back: hexcrawl do {name} undo"])


def copy_rules(campaign: str, name: str) -> None:
    from hexcrawl_tui.files.editing.house import UNDO_LABEL, take_rule_file
    from hexcrawl_tui.store.store import Store

    with Store(folder := campaign_folder(campaign), writing=True) as store:
        file, changes, report = take_rule_file(store.campaign, store.gm_files.texts, name)
        store.edit(UNDO_LABEL, changes)
        store.write()
    say([report, f"Edit it in any text editor: {folder / file}"])
    if changes:
        say([f"To take it back: hexcrawl do {shell_word(campaign)} undo"])


def check(campaign: str) -> None:
    from hexcrawl_tui.files.campaign.checking import find_warnings
    from hexcrawl_tui.files.saves.jsonl import Damaged
    from hexcrawl_tui.files.saves.recovery import read_whole

    folder = campaign_folder(campaign)
    problems: list[object] = []
    say(copy_notices(folder))
    try:
        loaded = from_texts_cached(texts := read_texts(folder))
        problems = list(find_warnings(loaded))
        say(unused_rule_files(texts, loaded.rules))
        notices = read_whole(folder).notices
        if problems and (folder / STOCK).exists():  # They may name what has been generated.
            from hexcrawl_tui.store.store import Store

            problems = list(find_warnings(loaded, Store(folder).scene.true_map))
        say(notices)
    except Damaged as damaged:
        problems.append(damaged)
    except FileProblems as broken:
        problems = list(broken.problems)
    if problems:
        raise Refusal("\n".join([*map(str, problems), f"{count(len(problems), 'problem')}."]))
    say([f"{loaded.spec.title}: no problems."])


def reroll(campaign: str, what: str, which: list[str], seed: int | None, gm: bool) -> None:
    from hexcrawl_tui.basics.dice import Stream
    from hexcrawl_tui.files.campaign.creating import new_seed
    from hexcrawl_tui.files.editing import rerolls
    from hexcrawl_tui.store.store import Store

    stream = Stream(new_seed() if seed is None else seed, "reroll")
    with Store(campaign_folder(campaign), writing=True) as store:
        true_map = store.scene.true_map
        if store.campaign.solo and not gm:
            raise Refusal("In a solo campaign, what there is to reroll is a secret. Add --gm.")
        if what == "person":
            changes = rerolls.reroll_person(true_map, " ".join(which), stream)
        elif what == "place":
            hex, feature = parse_hex(which[0]), " ".join(which[1:])
            changes = rerolls.reroll_place(true_map, hex, feature, stream)
        else:
            changes = rerolls.reroll_region(true_map, parse_hex(" ".join(which)), stream)
        store.edit(f"rerolling a {what}", changes)
        store.write()
    say([f"Rolled afresh. To take it back: hexcrawl do {shell_word(campaign)} undo"])


def recover(campaign: str) -> None:
    from hexcrawl_tui.files.saves.lock import hold_lock
    from hexcrawl_tui.files.saves.recovery import Recovery, find_damage

    folder = campaign_folder(campaign)
    read_texts(folder)  # This refuses a folder that is no campaign.
    release = hold_lock(folder)
    try:
        if not find_damage(folder):
            raise Refusal("The save is sound, so there is nothing to recover.")
        recovery = Recovery(folder)
        say([recovery.summary, f"The files as they were are kept in {recovery.apply()}"])
    finally:
        release()

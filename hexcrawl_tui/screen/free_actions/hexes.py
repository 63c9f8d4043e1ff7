"""Finds a hex by its contents, marks the hex under the cursor, and shares its notes."""

from collections.abc import Iterator
from functools import partial

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.game.rules.common.free_actions import note_parts
from hexcrawl_tui.game.views.articles import Topic
from hexcrawl_tui.game.views.search import ArticleIndex, HexIndex, Hit
from hexcrawl_tui.game.views.wording import feature_tags
from hexcrawl_tui.screen.commands import CommandScreen
from hexcrawl_tui.screen.dialogs.edit_form import LongTextForm
from hexcrawl_tui.screen.dialogs.form import Field
from hexcrawl_tui.screen.dialogs.picker import Item, Picker
from hexcrawl_tui.screen.free_actions import rumours
from hexcrawl_tui.screen.free_actions.inputs import play_free_action
from hexcrawl_tui.screen.free_actions.journal import write_note
from hexcrawl_tui.screen.world import pages
from hexcrawl_tui.world.records import SightLevel
from hexcrawl_tui.world.specs import KINDS


def mark(screen: CommandScreen) -> None:
    """Offer the rulings and notes that can be made on the cursor's hex."""
    land, hex = screen.state.view.land, screen.state.cursor
    if (tile := land.tile(hex)) is None and not land.players:
        raise Refusal(f"There is no hex {land.label(hex)} on the map.")
    name = (tile.name or tile.terrain) if tile else ""
    screen.app.show_dialog(Picker(f"{land.label(hex)} {name}", list(_hex_actions(screen))))


def _hex_actions(screen: CommandScreen) -> Iterator[Item]:
    state, hex = screen.state, screen.state.cursor
    land, gm = state.view.land, not state.players
    label, tile = land.label(hex), land.tile(hex)

    def ruling(what: str, detail: str, key: str, value: str, done: str) -> Item:
        def choose() -> None:
            play_free_action(state, "set", "a ruling", {key: value})
            state.say(done)

        return Item(what, detail, choose)

    if gm and tile and tile.fog < SightLevel.MAPPED:
        done = f"{label} is on the players' map."
        yield ruling("reveal the hex", "its terrain, roads and rivers", "reveal", hex, done)
    for place in land.detail(hex).features:
        name, tags = place.feature.name, feature_tags(place, state.players)
        feature = f"{hex}:{name}"
        if gm and not place.found:
            yield ruling(f"reveal {name}", tags, "reveal", feature, f"The party knows of {name}.")
        if place.cleared:
            yield ruling(f"unclear {name}", tags, "uncleared", feature, f"{name} is not cleared.")
        else:
            yield ruling(f"clear {name}", tags, "cleared", feature, f"{name} is cleared.")
        if gm and place.found:
            yield ruling(f"hide {name}", tags, "hide", feature, f"{name} is yet to be found.")
    if gm and tile and tile.fog and hex != land.believed:
        done = f"{label} is off the players' map."
        yield ruling("hide the hex", "and all that was found in it", "hide", hex, done)
    yield Item("write a note", "", partial(write_note, screen))
    if gm:
        yield Item("share the GM's note", "or part of it", partial(share_note, screen))
        pin, schedule = partial(rumours.pin, screen, hex), partial(rumours.schedule, screen, label)
        yield Item("pin an encounter", "in place of the next one rolled here", pin)
        yield Item("schedule an event", "for when the party is here", schedule)
    if gm and not hex == land.here == land.believed:
        done = f"The party is in {label}."
        yield ruling("put the party here", "and it knows where it is", "at", hex, done)


def find(screen: CommandScreen) -> None:
    """Search the hexes and the world. A hex gets the cursor, and anything else opens its page."""
    state = screen.state
    index, label = HexIndex(state.view), state.view.land.label
    world = ArticleIndex(state.view)

    def in_world(query: str, by_name: bool) -> Iterator[Item | None]:
        for found in world.find(query, by_name):
            yield found and topic_item(*found)

    def topic_item(topic: Topic, why: str) -> Item:
        detail = f"{KINDS[topic.kind]}: {why}"
        return Item(topic.name[:32], detail, partial(pages.show, screen, topic))

    def hex_item(hit: Hit) -> Item:
        return Item(f"{label(hit.hex)} {hit.name}"[:32], hit.excerpt, partial(state.point, hit.hex))

    def search(query: str) -> Iterator[Item | None]:
        """Yield hexes and then the rest that match by name, and then those that match by text."""
        named = in_world(query, by_name=True)
        for hit in index.find(query):
            if hit and not hit.by_name:
                yield from named  # The first time round uses them up.
            yield hit and hex_item(hit)
        yield from named
        yield from in_world(query, by_name=False)

    screen.app.show_dialog(Picker("Find a name, a key, a note or a hex number", search))


def share_note(screen: CommandScreen) -> None:
    land, hex = screen.state.view.land, screen.state.cursor
    detail = land.detail(hex)
    notes = {"": detail.note} | {one.feature.name: one.feature.note for one in detail.features}
    items = [item for name, note in notes.items() for item in _ways_to_share(screen, name, note)]
    if not items:
        raise Refusal(f"{land.label(hex)} has no GM's note to share.")
    screen.app.show_dialog(Picker(f"Share with the players, from {land.label(hex)}", items))


def _ways_to_share(screen: CommandScreen, feature: str, note: str) -> Iterator[Item]:
    """List the ways to share one note. The first shows the words before anyone is told."""
    state, hex, parts = screen.state, screen.state.cursor, note_parts(note)
    whose = f"{feature}: " if feature else ""

    def share(**answers: str) -> None:
        answers |= {"hex": hex, "feature": feature}
        play_free_action(state, "share", "sharing a note", answers)
        state.say(f"The players have it. {screen.app.key_for('undo')} takes it back.")

    def cut() -> None:
        hint, needed = "Delete what they are not to know.", "Leave some words, or press Esc."
        field = Field("text", "Words", note, lines=10, hint=hint, needed=needed)
        form = LongTextForm("Share part of the note", [field], lambda values: share(**values))
        screen.app.show_dialog(form)

    if parts:
        yield Item(f"{whose}choose the words", "cut the note down first", cut)
        yield Item(f"{whose}the whole note", note, share)
    for number, part in enumerate(parts if len(parts) > 1 else (), 1):
        yield Item(f"{whose}part {number}", part, partial(share, part=str(number)))

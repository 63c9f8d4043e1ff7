"""Named people: meeting them, and what they think of the party."""

from msgspec.structs import replace

from hexcrawl_tui.basics.text import join_parts, sentence
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.game.engine.prompts import Card
from hexcrawl_tui.world.records import Acquaintance, Memo
from hexcrawl_tui.world.scene import Scene
from hexcrawl_tui.world.specs import Person

BEST_OPINION = 3  # and its negative is the worst
OPINIONS = ("hostile", "unfriendly", "wary", "indifferent", "warm", "friendly", "devoted")
MAX_MEMORIES = 6


def opinion(scene: Scene, name: str) -> int:
    """Give what a person thinks of the party, from -3 to 3."""
    changed = scene.world.opinions.get(name)
    return scene.true_map.situation.people[name].view if changed is None else changed


def opinion_text(view: int) -> str:
    return OPINIONS[view + BEST_OPINION]


def change_opinion(play: Play, name: str, by: int, why: str = "") -> None:
    """Move a person's opinion. One whom the party has met remembers `why`, and shows it."""
    if name not in play.true_map.situation.people:
        return
    was = opinion(play, name)
    play.world.opinions[name] = now = min(max(was + by, -BEST_OPINION), BEST_OPINION)
    known = play.world.party_people.get(name)
    if known and why:
        memories = (*known.memories, Memo(play.game.day, why))[-MAX_MEMORIES:]
        play.world.party_people[name] = replace(known, memories=memories)
    if now != was:
        (play.tell if known else play.tell_gm)(f"{name} is now {opinion_text(now)}.")


def open_want(scene: Scene, person: Person) -> str:
    """Give what a person is seen to want. Their faction's goal is a secret, even if it is that."""
    faction = scene.true_map.situation.factions.get(person.faction)
    return "" if faction and faction.goal == person.want else person.want


def meet(play: Play, name: str, told: str = "") -> Card | None:
    """Meet a person, and log it. Gives the card that tells of them, if there is such a person.

    What their place has just `told` of them is not said again.
    """
    if (person := play.true_map.situation.people.get(name)) is None:
        return None
    known, today, here = play.world.party_people.get(name), play.game.day, play.party.believed
    who = join_parts(name, person.role, opinion_text(opinion(play, name)), between=", ")
    looks, note = (text if text not in told else "" for text in (person.text, person.note))
    want = f"Wants: {sentence(person.want)}" if person.want else ""
    if not open_want(play, person):
        want, note = "", join_parts(want, note)
    if known:
        memory = f"Remembers: {sentence(known.memories[-1].text)}" if known.memories else ""
        about = f"Last met on day {known.last}.", memory
        play.world.party_people[name] = replace(known, last=today, believed=here)
    else:
        about = looks, want
        play.world.party_people[name] = Acquaintance(today, today, here)
    text = join_parts(f"{who}.", *about)
    if known:
        play.tell(text)
    else:
        play.narrate(text, gm=note)
    return Card(name, text, note=f"{name}: {note}" if note else "")


def combine_cards(card: Card, *others: Card | None) -> Card:
    """Add other cards' texts and notes to a card."""
    cards = [card, *filter(None, others)]
    text = "\n\n".join(one.text for one in cards if one.text)
    return replace(card, text=text, note="\n".join(one.note for one in cards if one.note))


def residents(scene: Scene) -> list[str]:
    """Name those who live in the party's hex, other than those who are met at a feature."""
    at, people = scene.party.at, scene.true_map.situation.people
    if not (names := [name for name, one in people.items() if one.hex == at]):
        return []
    placed = {feature.person for feature in scene.key_here.features}
    return [name for name in names if name not in placed]

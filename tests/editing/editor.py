"""A hand-written campaign, and an editor that changes it as the app does."""

from difflib import ndiff

from hexcrawl_tui.files.campaign.loading import from_texts, parse_spec
from hexcrawl_tui.files.campaign.reparsing import reparsed
from hexcrawl_tui.files.editing.changes import apply_changes
from hexcrawl_tui.files.saves.splices import Splice

MARCHES = """\
# My own marches. Do not tidy!
title = "The Marches"   # working title
rules = 'thar'

[start]
hex = "0202"

[map]
terrain = '''
~ g g f
~ g f f
~ g g g
'''
roads = [
  "0201 0202 0203 0303 0403", # the old road
]

[map.legend]
"~" = "sea"
g = "grassland" # mostly sheep
f = "Forest"

# The regulars.
[[party]]
name = "Odo"
speed = 30 # when sober
"Animal Handling" = 1

[[party]]
name = "Tamsin"
mount = { name = "Biscuit", speed = 60 }

[regions.downs]
name = "The Downs"
hexes = ["0201 0202", "0301"] # so far
encounters = "downs"

[hexes."3,2"] # the heart of it
name = "Old Oak"
settlement = false
features = [
  { name = "Hollow", kind = "landmark" }, # seen from afar
  { name = "Hoard", kind = "secret" },
]

[[rumours]]
text = "There is gold under the oak."
about = "Hoard"

[tables.downs]
dice = "d6"
rows = [
  { roll = "1-4", text = "Sheep", quiet = true }, # always sheep
  { roll = "5-6", text = "Wolves", perception = 13 },
]
"""
FILES = {
    "campaign.toml": MARCHES,
    "tables/loot.toml": '# Shiny.\n[tables.Gems]\nrows = ["jet", "amber"]\n',
    "tables/smells.toml": '# One table alone.\nrows = ["peat", "tar"]\n',
}


def assert_reparsed_right(spec, old, new):
    """Parsing only what an edit touches gives what parsing it all does, in the same order."""
    if part := reparsed(spec, old, Splice.between("", old, new)):
        assert repr(part) == repr(parse_spec(new))


class Editor:
    def __init__(self, texts=FILES):
        self.texts = {"campaign.toml": texts} if isinstance(texts, str) else dict(texts)
        self.campaign = from_texts(self.texts)
        self.diff = []

    def do(self, edit, /, *arguments, **fields):
        """Make an edit, load the result, and keep the lines that changed in `diff`."""
        before = self.texts
        self.texts = apply_changes(before, edit(self.campaign, *arguments, **fields))
        earlier, self.campaign = self.campaign, from_texts(self.texts)
        old, new = before["campaign.toml"], self.texts["campaign.toml"]
        assert_reparsed_right(earlier.spec, old, new)
        assert_reparsed_right(self.campaign.spec, new, old)
        self.diff = [
            line
            for file, text in self.texts.items()
            for line in ndiff(before.get(file, "").split("\n"), text.split("\n"))
            if line[0] in "+-" and line[1:].strip()
        ]
        return self.campaign

    def terrains(self):
        return {hex: self.campaign.grid.terrain(hex) for hex in self.campaign.grid}

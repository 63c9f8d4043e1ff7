"""Maps from other programs. Each reader fills a `Draft`, which becomes a campaign."""

from hexcrawl_tui.files.importers.maps.text_mapper import TEXT_MAPPER
from hexcrawl_tui.files.importers.maps.worldographer import WORLDOGRAPHER
from hexcrawl_tui.files.importers.result import Format

# Worldographer comes first because its files are not text.
MAP_FORMATS: tuple[Format, ...] = (WORLDOGRAPHER, TEXT_MAPPER)

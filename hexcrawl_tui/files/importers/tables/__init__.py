"""Table formats. Each reader makes drafts, and a `Batch` turns them into sound tables."""

from hexcrawl_tui.files.importers.result import Format
from hexcrawl_tui.files.importers.tables import foundry, hex_describe, markdown, pasted, spreadsheet

# From the most distinctive to the least: any text at all may have been pasted from a PDF.
TABLE_FORMATS: tuple[Format, ...] = (
    Format("Foundry VTT RollTable", foundry.recognises, foundry.read),
    Format("Hex Describe", hex_describe.recognises, hex_describe.read),
    Format("Markdown", markdown.recognises, markdown.read),
    Format("CSV or TSV", spreadsheet.recognises, spreadsheet.read),
    Format("Pasted text", pasted.recognises, pasted.read),
)

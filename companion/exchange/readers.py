"""Picks the reader for a file by what is in it."""

from companion.exchange.bgstats import read_bgstats
from companion.exchange.draft import Options, Reading
from companion.exchange.files import as_text, display_name, read_bytes
from companion.exchange.grid import is_workbook, read_delimited, read_workbook
from companion.exchange.sheets import is_sheet, read_sheets
from companion.exchange.spreadsheets import read_spreadsheet


def read_file(path: str, options: Options) -> Reading:
    content = read_bytes(path)
    name = display_name(path)
    if is_workbook(content):
        rows, remarks = read_workbook(content, name, options.worksheet)
        reading = read_spreadsheet(rows, name, options)
        return reading._replace(how=reading.how + remarks)
    text = as_text(content, name)
    if text.lstrip().startswith("{") or path.casefold().endswith((".json", ".bgsplay")):
        return read_bgstats(text, name, options.dates)
    if is_sheet(text) or (text.lstrip()[:5].casefold() == "game:" and not options.game):
        return Reading(read_sheets(text, name, options.dates), ["score sheets."])
    return read_spreadsheet(read_delimited(text, name), name, options)

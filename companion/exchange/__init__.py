"""Private. Sheets, spreadsheets and BG Stats exports, to and from sessions. Never writes to the book."""

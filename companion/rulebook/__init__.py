"""Private. Rules pages, search, QR codes and printable cards."""

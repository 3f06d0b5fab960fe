"""Maps as spreadsheets."""

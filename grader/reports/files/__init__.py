"""Reports that are files for other programs: spreadsheets, course platforms and CI."""

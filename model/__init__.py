"""The collection's types and all the mathematics. No database, no catalogs."""

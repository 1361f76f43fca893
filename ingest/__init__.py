"""Catalogs, names, dates and images become a collection with vectors."""

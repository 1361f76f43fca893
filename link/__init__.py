"""Wikidata, Getty and IIIF; matching; linked-data export."""

// Who is in the collection?
MATCH (a:Artist) WHERE a.artlineageKey IS NOT NULL AND a.retired IS NULL
RETURN a.name AS artist, a.id AS id, a.born AS born, a.died AS died, a.works AS works, a.style AS style
ORDER BY born, artist

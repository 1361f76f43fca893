// Which paintings show the same picture as another?
MATCH (p:Painting) WHERE p.duplicateOf IS NOT NULL AND p.artlineageKey IS NOT NULL
MATCH (q:Painting {artlineageKey: p.duplicateOf})
RETURN p.id AS id, p.image AS image, p.credit AS artist, q.id AS other_id, q.image AS other_image, q.credit AS other_artist
ORDER BY image

// Which paintings look most like this one?
// $painting: the painting's id
// $limit = 10: how many to show
MATCH (p:Painting {id: $painting})
CALL db.index.vector.queryNodes('artlineage_embedding', toInteger($limit) + 200, p.embedding) YIELD node AS q, score
WHERE q <> p AND q.artlineageKey IS NOT NULL
WITH q, score ORDER BY score DESC, q.id LIMIT toInteger($limit)
RETURN round(2 * score - 1, 4) AS similarity, [(a:Artist)-[:PAINTED]->(q) | a.name] AS artists,
       q.title AS title, q.date AS date, q.image AS image, q.id AS id

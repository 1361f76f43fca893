// Who may have influenced this artist?
// $artist: the artist's name or id
// $limit = 10: how many to show
MATCH (a:Artist)-[r:INFLUENCED_BY {artlineage: true}]->(b:Artist)
WHERE a.id = $artist OR a.name = $artist
RETURN r.rank AS rank, b.name AS influenced_by, r.score AS score, r.stability AS stability, r.thin AS thin,
       EXISTS { (a)-[:KNOWN_INFLUENCED_BY]->(b) } AS documented, head([(a)-[v:REVIEWED]->(b) | v.verdict]) AS verdict
ORDER BY rank
LIMIT toInteger($limit)

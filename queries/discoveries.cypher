// Which strong suggestions has nobody documented?
// $limit = 20: how many to show
// Thinly supported, undated and rejected pairs stay out.
MATCH (a:Artist)-[r:INFLUENCED_BY {artlineage: true}]->(b:Artist)
WHERE r.rank <= 5 AND r.timeChecked AND NOT r.thin
  AND NOT EXISTS { (a)-[:KNOWN_INFLUENCED_BY]->(b) }
  AND NOT EXISTS { (a)-[v:REVIEWED]->(b) WHERE toLower(toStringOrNull(v.verdict)) STARTS WITH 'reject' }
RETURN a.name AS artist, b.name AS influenced_by, r.score AS score, r.rank AS rank, r.stability AS stability,
       a.id AS artist_id, b.id AS influenced_by_id
ORDER BY score DESC, artist
LIMIT toInteger($limit)

// Whom may this artist have influenced?
// $artist: the artist's name or id
// $limit = 10: how many to show
MATCH (b:Artist)<-[r:INFLUENCED_BY {artlineage: true}]-(a:Artist)
WHERE b.id = $artist OR b.name = $artist
RETURN a.name AS follower, r.rank AS rank, r.score AS score, r.stability AS stability, r.thin AS thin,
       EXISTS { (a)-[:KNOWN_INFLUENCED_BY]->(b) } AS documented, head([(a)-[v:REVIEWED]->(b) | v.verdict]) AS verdict
ORDER BY score DESC, follower
LIMIT toInteger($limit)

// By what shortest chain of influences are two artists connected, in either direction?
// $from: one artist's name or id
// $to: the other artist's name or id
// $rank = 5: the lowest rank at which a suggestion counts as a link; 0 for documented and confirmed links only
// A pair that you rejected is no link.
MATCH (x:Artist) WHERE x.id = $from OR x.name = $from
MATCH (y:Artist) WHERE (y.id = $to OR y.name = $to) AND y <> x
WITH x, y, COLLECT {
  MATCH (a:Artist)-[v:REVIEWED]->(b) WHERE NOT toLower(coalesce(toStringOrNull(v.verdict), '')) STARTS WITH 'confirm'
  MATCH (a)-[r]->(b) WHERE r = v OR toLower(toStringOrNull(v.verdict)) STARTS WITH 'reject'
  RETURN r
} AS barred
UNWIND [[0, x, y], [1, y, x]] AS way
WITH barred, way[0] AS reversed, way[1] AS earlier, way[2] AS later
MATCH path = shortestPath((earlier)<-[:INFLUENCED_BY|KNOWN_INFLUENCED_BY|REVIEWED*..20]-(later))
WHERE all(r IN relationships(path) WHERE (type(r) <> 'INFLUENCED_BY' OR r.rank <= $rank) AND NOT r IN barred)
  AND all(n IN nodes(path) WHERE n.retired IS NULL)
WITH path ORDER BY reversed, length(path) LIMIT 1
UNWIND range(1, length(path)) AS step
WITH step, nodes(path)[step - 1] AS b, nodes(path)[step] AS a
RETURN step, b.name AS artist, a.name AS influenced,
       EXISTS { (a)-[:KNOWN_INFLUENCED_BY]->(b) } AS documented,
       head([(a)-[r:INFLUENCED_BY]->(b) | r.rank]) AS rank, b.id AS artist_id, a.id AS influenced_id
ORDER BY step

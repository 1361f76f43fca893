// What percentage of the documented influences is among the top k suggestions?
// $k = 5: how many suggestions count; the graph holds 25 for each artist unless ranked otherwise
// `artlineage evaluate` shows this figure beside its baselines.
MATCH (a:Artist)-[:KNOWN_INFLUENCED_BY]->(b:Artist)
WHERE a <> b AND all(x IN [a, b] WHERE x.artlineageKey IS NOT NULL AND x.retired IS NULL)
WITH DISTINCT a, b
OPTIONAL MATCH (a)-[r:INFLUENCED_BY {artlineage: true}]->(b) WHERE r.rank <= $k
WITH count(r) AS found, count(*) AS pairs
RETURN $k AS k, found, pairs, CASE WHEN pairs > 0 THEN 100.0 * found / pairs END AS recall

// Which documented influences are not among the top suggestions?
// $k = 5: how many suggestions count as the top
MATCH (a:Artist)-[known:KNOWN_INFLUENCED_BY]->(b:Artist)
WHERE a.artlineageKey IS NOT NULL AND b.artlineageKey IS NOT NULL
OPTIONAL MATCH (a)-[r:INFLUENCED_BY {artlineage: true}]->(b)
WITH a, b, known, r WHERE r IS NULL OR r.rank > $k
RETURN a.name AS artist, b.name AS influenced_by, r.rank AS rank,
       EXISTS { (a)-[:ACTIVE_DURING]->(own:Period), (b)-[:ACTIVE_DURING]->(other:Period) WHERE own.end < other.start }
         AS breaks_time_rule,
       known.sources AS sources
ORDER BY artist, influenced_by

// Which artists active in these years are most often suggested as an influence?
// $start: the first year
// $end: the last year
// $k = 5: how many of each artist's suggestions count
// $limit = 10: how many to show
MATCH (b:Artist)-[:ACTIVE_DURING {artlineage: true}]->(t:Period)
WHERE t.start <= $end AND t.end >= $start
WITH b, COUNT { (b)<-[r:INFLUENCED_BY {artlineage: true}]-() WHERE r.rank <= $k } AS suggested_followers,
     COUNT { (b)<-[:KNOWN_INFLUENCED_BY]-() } AS documented_followers
RETURN b.name AS artist, suggested_followers, documented_followers
ORDER BY suggested_followers DESC, documented_followers DESC, artist
LIMIT toInteger($limit)

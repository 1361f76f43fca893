// Which pictures suggest that one artist was influenced by another?
// $artist: the influenced artist's name or id
// $source: the influencing artist's name or id
MATCH (a:Artist)-[mine:PAINTED]->(p:Painting)-[e:ECHOES]->(q:Painting)<-[theirs:PAINTED]-(b:Artist)
WHERE (a.id = $artist OR a.name = $artist) AND (b.id = $source OR b.name = $source)
  AND mine.attribution IN ['artist', 'attributed'] AND theirs.attribution IN ['artist', 'attributed']
RETURN p.title AS title, p.date AS date, p.image AS image,
       q.title AS source_title, q.date AS source_date, q.image AS source_image, e.distance AS distance
ORDER BY distance

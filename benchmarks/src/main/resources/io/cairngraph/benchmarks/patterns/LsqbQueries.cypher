/// Message stands for Post and Comment. No edge can be used twice in these, since no two people have two friendships.
// Q1 a chain of eight labels
MATCH (:Country)<-[:isPartOf]-(:City)<-[:isLocatedIn]-(:Person)<-[:hasMember]-(:Forum)-[:containerOf]->(:Post)
  <-[:replyOf]-(:Comment)-[:hasTag]->(:Tag)-[:hasType]->(:TagClass)
RETURN count(*) AS matches
// Q2 replies to a friend's post
MATCH (replier:Person)-[:knows]-(author:Person),
  (replier)<-[:hasCreator]-(c:Comment)-[:replyOf]->(p:Post)-[:hasCreator]->(author)
RETURN count(*) AS matches
// Q3 triangles in one country
MATCH (land:Country)
MATCH (a:Person)-[:isLocatedIn]->(x:City)-[:isPartOf]->(land)
MATCH (b:Person)-[:isLocatedIn]->(y:City)-[:isPartOf]->(land)
MATCH (c:Person)-[:isLocatedIn]->(z:City)-[:isPartOf]->(land)
MATCH (a)-[:knows]-(b)-[:knows]-(c)-[:knows]-(a)
RETURN count(*) AS matches
// Q3 triangles in one country @kuzu
MATCH (a:Person)-[:knows]-(b:Person)-[:knows]-(c:Person)-[:knows]-(a),
  (a)-[:isLocatedIn]->(:City)-[:isPartOf]->(land:Country),
  (b)-[:isLocatedIn]->(:City)-[:isPartOf]->(land),
  (c)-[:isLocatedIn]->(:City)-[:isPartOf]->(land)
RETURN count(*) AS matches
// Q4 a star around a message
MATCH (:Tag)<-[:hasTag]-(m:Message)-[:hasCreator]->(creator:Person), (m)<-[:likes]-(fan:Person), (m)<-[:replyOf]-(reply:Comment)
RETURN count(*) AS matches
// Q5 replies with another tag
MATCH (t:Tag)<-[:hasTag]-(m:Message)<-[:replyOf]-(reply:Comment)-[:hasTag]->(other:Tag) WHERE t <> other
RETURN count(*) AS matches
// Q6 interests two hops away
MATCH (a:Person)-[:knows]-(b:Person)-[:knows]-(c:Person)-[:hasInterest]->(t:Tag) WHERE a <> c
RETURN count(*) AS matches
// Q7 a star with optional edges
MATCH (:Tag)<-[:hasTag]-(m:Message)-[:hasCreator]->(creator:Person)
OPTIONAL MATCH (m)<-[:likes]-(fan:Person)
OPTIONAL MATCH (m)<-[:replyOf]-(reply:Comment)
RETURN count(*) AS matches
// Q8 replies without the tag
MATCH (t:Tag)<-[:hasTag]-(m:Message)<-[:replyOf]-(reply:Comment)-[:hasTag]->(other:Tag)
WHERE NOT (reply)-[:hasTag]->(t) AND t <> other
RETURN count(*) AS matches
// Q9 interests of strangers two hops away
MATCH (a:Person)-[:knows]-(b:Person)-[:knows]-(c:Person)-[:hasInterest]->(t:Tag)
WHERE NOT (a)-[:knows]-(c) AND a <> c
RETURN count(*) AS matches

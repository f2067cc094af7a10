/// Gremlin may use an edge twice in a match. Neo4j and ArcadeDB may not within one MATCH, so a pattern in which that
/// could happen has several on one line.
// triangles
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person)-[:knows]->(a) RETURN count(*)
// triangles from one city
MATCH (a:person {city: $city})-[:knows]->(b:person)-[:knows]->(c:person)-[:knows]->(a) RETURN count(*)
// edges that are returned
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(a) RETURN count(*)
// squares from one city
MATCH (a:person {city: $city})-[:knows]->(b:person)-[:knows]->(c:person) MATCH (c)-[:knows]->(d:person)-[:knows]->(a)
RETURN count(*)
// diamonds from one city
MATCH (a:person {city: $city})-[:knows]->(b:person)-[:knows]->(d:person), (a)-[:knows]->(c:person)-[:knows]->(d)
WHERE b <> c RETURN count(*)
// cliques of four
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person), (a)-[:knows]->(c),
  (a)-[:knows]->(d:person), (b)-[:knows]->(d), (c)-[:knows]->(d)
RETURN count(*)
// walks of three hops
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person) MATCH (c)-[:knows]->(d:person) RETURN count(*)
// a star of three edges
MATCH (a:person)-[:knows]->(b:person) MATCH (a)-[:knows]->(c:person) MATCH (a)-[:knows]->(d:person) RETURN count(*)
// friends of friends who are not friends
MATCH (a:person {city: $city})-[:knows]->(b:person)-[:knows]->(c:person)
WHERE a <> c AND NOT (a)-[:knows]->(c) RETURN count(*)
// friends, and their old friends if any
MATCH (a:person {city: $city})-[:knows]->(b:person)
OPTIONAL MATCH (b)-[:knows]->(c:person) WHERE c.age > 75 RETURN count(*)
// two hops that end at one name
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person {name: $name}) RETURN count(*)
// the same filter inside where()
MATCH (a:person) WHERE EXISTS { MATCH (a)-[:knows]->(:person)-[:knows]->(:person {name: $name}) } RETURN count(*)
// two hops that end in a range
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person) WHERE c.score >= $least AND c.score < $most RETURN count(*)
// four hops between two names
MATCH (a:person {name: $name})-[:knows]->(b:person)-[:knows]->(c:person) MATCH (c)-[:knows]->(d:person)-[:knows]->(e:person {name: $popular})
RETURN count(*)
// two hops that end in their own city
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person) WHERE a.city = c.city RETURN count(*)
// two hops in time order
MATCH (a:person)-[e:knows]->(b:person)-[f:knows]->(c:person) WHERE f.since > e.since RETURN count(*)
// a filter on all edges
MATCH (:person)-[e:knows]->(:person) WHERE e.since > 500000000 RETURN count(*)
// cities two hops from the young
MATCH (a:person)-[:knows]->(b:person)-[:knows]->(c:person) WHERE a.age < 25
RETURN c.city AS name, count(*) AS total ORDER BY total DESC, name LIMIT 10
// who shares most fans with one name
MATCH (a:person {name: $popular})<-[:knows]-(b:person)-[:knows]->(c:person) WHERE a <> c
RETURN c.name AS name, count(*) AS total ORDER BY total DESC, name LIMIT 10
// rings of three in time order
MATCH (a:account)-[e:pays]->(b:account)-[f:pays]->(c:account)-[h:pays]->(a) WHERE f.time > e.time AND h.time > f.time
RETURN count(*)
// rings of four large payments
MATCH (a:account)-[e:pays]->(b:account) MATCH (b)-[f:pays]->(c:account) MATCH (c)-[h:pays]->(d:account) MATCH (d)-[i:pays]->(a)
WHERE e.amount > 900.0 AND f.amount > 900.0 AND h.amount > 900.0 AND i.amount > 900.0 RETURN count(*)
// rings of four large payments @arcadedb
MATCH (a:account)-[e:pays]->(b:account) WHERE e.amount > 900.0
MATCH (b)-[f:pays]->(c:account) WHERE f.amount > 900.0
MATCH (c)-[h:pays]->(d:account) WHERE h.amount > 900.0
MATCH (d)-[i:pays]->(a) WHERE i.amount > 900.0 RETURN count(*)
// a ring on one device, in ten edges
MATCH (b:account)<-[:pays]-(a:account {flagged: true})-[:uses]->(x:device) MATCH (x)<-[:uses]-(b)-[:pays]->(c:account) MATCH (x)<-[:uses]-(c)-[:pays]->(d:account) MATCH (x)<-[:uses]-(d)-[:pays]->(a) MATCH (d)-[:pays]->(:account)-[:uses]->(:device)
RETURN count(*)
// countries that share a flagged device
MATCH (a:account)-[:uses]->(:device)<-[:uses]-(b:account {flagged: true}) WHERE a <> b
RETURN a.country AS name, count(*) AS total ORDER BY total DESC, name LIMIT 10
// payments on a shared device
MATCH (a:account)-[:pays]->(b:account)-[:uses]->(:device)<-[:uses]-(a) WHERE a <> b RETURN count(*)
// large payments to strangers
MATCH (a:account)-[e:pays]->(b:account)
WHERE e.amount > 900.0 AND NOT (b)-[:pays]->(a) AND NOT (b)-[:uses]->(:device)<-[:uses]-(a) RETURN count(*)
// flagged and new accounts of one country
MATCH (a:account {flagged: true}), (b:account) WHERE b.opened > 31000000000 AND a.country = b.country RETURN count(*)
// money passed on
MATCH (:account)-[e:pays]->(:account)-[f:pays]->(:account)
WHERE e.amount > 900.0 AND f.amount > 900.0 AND f.time > e.time AND f.amount < e.amount RETURN count(*)
// payees of two flagged accounts
MATCH (a:account {flagged: true})-[:pays]->(b:account)
WITH b, count(DISTINCT a) AS payers WHERE payers >= 2 RETURN count(*)
// sums two hops from flagged accounts
MATCH (a:account {flagged: true})-[:pays]->(b:account) MATCH (b)-[e:pays]->(c:account)
RETURN c.country AS name, sum(e.amount) AS total ORDER BY total DESC, name LIMIT 10
// accounts three hops before a flagged one
MATCH (d:account {flagged: true}) WHERE d.opened < 6000000000
MATCH (d)<-[:pays]-(c:account) MATCH (c)<-[:pays]-(b:account) MATCH (b)<-[:pays]-(a:account)
RETURN count(DISTINCT a)

/// The social network's queries for Neo4j, Kuzu and ArcadeDB, with the names and columns of those in Gremlin.
/// Message stands for Post and Comment.
// IC1 people by name
MATCH (me:Person {id: $person}), (f:Person {firstName: $firstName}) WHERE f <> me
MATCH route = shortestPath((me)-[:knows*1..3]-(f))
WITH f, length(route) AS distance ORDER BY distance, f.lastName, f.id LIMIT 20
MATCH (f)-[:isLocatedIn]->(city:City)
RETURN f.id AS person, f.lastName AS lastName, distance, f.birthday AS birthday, f.creationDate AS created,
  f.gender AS gender, f.browserUsed AS browser, f.locationIP AS address, f.email AS emails, f.language AS languages,
  city.name AS city,
  [(f)-[s:studyAt]->(u:University)-[:isLocatedIn]->(uc:City) | {name: u.name, year: s.classYear, place: uc.name}] AS universities,
  [(f)-[w:workAt]->(c:Company)-[:isLocatedIn]->(cc:Country) | {name: c.name, year: w.workFrom, place: cc.name}] AS companies
ORDER BY distance, lastName, person
// IC1 people by name @kuzu
MATCH (me:Person {id: $person})-[route:knows* SHORTEST 1..3]-(f:Person {firstName: $firstName}) WHERE f.id <> me.id
WITH f, length(route) AS distance ORDER BY distance, f.lastName, f.id LIMIT 20
OPTIONAL MATCH (f)-[s:studyAt]->(u:University)-[:isLocatedIn]->(uc:City)
WITH f, distance,
  collect(CASE WHEN u.id IS NULL THEN NULL ELSE {name: u.name, year: s.classYear, place: uc.name} END) AS universities
OPTIONAL MATCH (f)-[w:workAt]->(c:Company)-[:isLocatedIn]->(cc:Country)
WITH f, distance, universities,
  collect(CASE WHEN c.id IS NULL THEN NULL ELSE {name: c.name, year: w.workFrom, place: cc.name} END) AS companies
MATCH (f)-[:isLocatedIn]->(home:City)
RETURN f.id AS person, f.lastName AS lastName, distance, f.birthday AS birthday, f.creationDate AS created,
  f.gender AS gender, f.browserUsed AS browser, f.locationIP AS address, f.email AS emails, f.language AS languages,
  home.name AS city, universities, companies
ORDER BY distance, lastName, person
// IC2 friends' latest messages
MATCH (:Person {id: $person})-[:knows]-(f:Person)<-[:hasCreator]-(m:Message) WHERE m.creationDate <= $before
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, m.id AS message,
  coalesce(m.content, m.imageFile) AS content, m.creationDate AS created
ORDER BY created DESC, message LIMIT 20
// IC3 travellers
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)-[:isLocatedIn]->(:City)-[:isPartOf]->(home:Country) WHERE home.name <> $countryX AND home.name <> $countryY
WITH f
MATCH (f)<-[:hasCreator]-(m:Message)-[:isLocatedIn]->(c:Country)
WHERE m.creationDate >= $since AND m.creationDate < $before AND (c.name = $countryX OR c.name = $countryY)
WITH f, sum(CASE WHEN c.name = $countryX THEN 1 ELSE 0 END) AS inX, sum(CASE WHEN c.name = $countryY THEN 1 ELSE 0 END) AS inY
WHERE inX > 0 AND inY > 0
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, inX, inY
ORDER BY inX + inY DESC, person LIMIT 20
// IC3 travellers @kuzu
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)-[:isLocatedIn]->(:City)-[:isPartOf]->(home:Country) WHERE home.name <> $countryX AND home.name <> $countryY
WITH collect(f.id) AS circle
MATCH (c:Country)<-[:isLocatedIn]-(m:Message)
WHERE m.creationDate >= $since AND m.creationDate < $before AND (c.name = $countryX OR c.name = $countryY)
WITH circle, m, c.name AS country
MATCH (m)-[:hasCreator]->(a:Person)
WITH circle, a, sum(CASE WHEN country = $countryX THEN 1 ELSE 0 END) AS inX, sum(CASE WHEN country = $countryY THEN 1 ELSE 0 END) AS inY
WHERE inX > 0 AND inY > 0 AND a.id IN circle
RETURN a.id AS person, a.firstName AS firstName, a.lastName AS lastName, inX, inY
ORDER BY inX + inY DESC, person LIMIT 20
// IC4 new topics
MATCH (:Person {id: $person})-[:knows]-(:Person)<-[:hasCreator]-(p:Post)-[:hasTag]->(t:Tag) WHERE p.creationDate < $before
WITH t.name AS tag, count(*) AS posts, min(p.creationDate) AS earliest WHERE earliest >= $since
RETURN tag, posts ORDER BY posts DESC, tag LIMIT 10
// IC5 new groups
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)<-[membership:hasMember]-(g:Forum) WHERE membership.joinDate > $since
WITH g, collect(f) AS members
OPTIONAL MATCH (g)-[:containerOf]->(p:Post)-[:hasCreator]->(author:Person) WHERE author IN members
WITH g, count(p) AS posts
RETURN g.id AS forum, g.title AS title, posts ORDER BY posts DESC, forum LIMIT 20
// IC5 new groups @kuzu
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)<-[membership:hasMember]-(g:Forum) WHERE membership.joinDate > $since
OPTIONAL MATCH (g)-[:containerOf]->(p:Post)-[:hasCreator]->(f)
RETURN g.id AS forum, g.title AS title, count(p.id) AS posts ORDER BY posts DESC, forum LIMIT 20
// IC6 related tags
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)<-[:hasCreator]-(p:Post)-[:hasTag]->(:Tag {name: $tag})
MATCH (p)-[:hasTag]->(t:Tag) WHERE t.name <> $tag
RETURN t.name AS tag, count(*) AS posts ORDER BY posts DESC, tag LIMIT 10
// IC7 latest likers
MATCH (me:Person {id: $person})<-[:hasCreator]-(m:Message)<-[l:likes]-(fan:Person)
WITH me, fan, m, l.creationDate AS liked ORDER BY liked DESC, m.id
WITH me, fan, max(liked) AS liked, head(collect(m)) AS m ORDER BY liked DESC, fan.id LIMIT 20
RETURN fan.id AS person, fan.firstName AS firstName, fan.lastName AS lastName, liked, m.id AS message,
  coalesce(m.content, m.imageFile) AS content, floor((liked - m.creationDate) / 60000.0) AS minutes,
  NOT EXISTS { MATCH (fan)-[:knows]-(me) } AS isNew
ORDER BY liked DESC, person
// IC7 latest likers @kuzu
MATCH (me:Person {id: $person})<-[:hasCreator]-(:Message)<-[l:likes]-(fan:Person)
WITH me, fan, max(l.creationDate) AS liked ORDER BY liked DESC, fan.id LIMIT 20
MATCH (me)<-[:hasCreator]-(m:Message)<-[latest:likes]-(fan) WHERE latest.creationDate = liked
RETURN fan.id AS person, fan.firstName AS firstName, fan.lastName AS lastName, liked, m.id AS message,
  coalesce(m.content, m.imageFile) AS content, floor((liked - m.creationDate) / 60000.0) AS minutes,
  NOT EXISTS { MATCH (fan)-[:knows]-(me) } AS isNew
ORDER BY liked DESC, person
// IC8 latest replies
MATCH (:Person {id: $person})<-[:hasCreator]-(:Message)<-[:replyOf]-(c:Comment)-[:hasCreator]->(a:Person)
RETURN a.id AS person, a.firstName AS firstName, a.lastName AS lastName, c.creationDate AS created, c.id AS reply,
  c.content AS content
ORDER BY created DESC, reply LIMIT 20
// IC8 latest replies @kuzu
MATCH (:Person {id: $person})<-[:hasCreator]-(m:Message)
WITH DISTINCT m
MATCH (m)<-[:replyOf]-(c:Comment)
WITH c ORDER BY c.creationDate DESC, c.id LIMIT 20
MATCH (c)-[:hasCreator]->(a:Person)
RETURN a.id AS person, a.firstName AS firstName, a.lastName AS lastName, c.creationDate AS created, c.id AS reply,
  c.content AS content
ORDER BY created DESC, reply
// IC9 circle's latest messages
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)<-[:hasCreator]-(m:Message) WHERE m.creationDate < $before
WITH f, m ORDER BY m.creationDate DESC, m.id LIMIT 20
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, m.id AS message,
  coalesce(m.content, m.imageFile) AS content, m.creationDate AS created
ORDER BY created DESC, message
// IC10 friend suggestions
MATCH (me:Person {id: $person})-[:knows]-(:Person)-[:knows]-(f:Person)
WHERE f.id <> $person AND f.birthMonthDay >= $firstDay AND f.birthMonthDay < $endDay
WITH DISTINCT me, f WHERE NOT EXISTS { MATCH (me)-[:knows]-(f) }
OPTIONAL MATCH (f)<-[:hasCreator]-(p:Post)
WITH me, f, count(p.id) AS posts
OPTIONAL MATCH (f)<-[:hasCreator]-(shared:Post)-[:hasTag]->(:Tag)<-[:hasInterest]-(me)
WITH f, posts, count(DISTINCT shared.id) AS common
MATCH (f)-[:isLocatedIn]->(home:City)
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, common - (posts - common) AS score,
  f.gender AS gender, home.name AS city
ORDER BY score DESC, person LIMIT 10
// IC11 job referrals
MATCH (me:Person {id: $person})-[:knows*1..2]-(f:Person) WHERE f.id <> $person
WITH DISTINCT f
MATCH (f)-[w:workAt]->(c:Company)-[:isLocatedIn]->(:Country {name: $country}) WHERE w.workFrom < $year
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, c.name AS company, w.workFrom AS since
ORDER BY since, person, company DESC LIMIT 10
// IC12 experts
MATCH (:TagClass {name: $tagClass})<-[:isSubclassOf*0..10]-(k:TagClass)
WITH collect(k.id) AS classes
MATCH (:Person {id: $person})-[:knows]-(f:Person)<-[:hasCreator]-(c:Comment)-[:replyOf]->(:Post)-[:hasTag]->(t:Tag)-[:hasType]->(kind:TagClass)
WHERE kind.id IN classes
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, collect(DISTINCT t.name) AS tags,
  count(DISTINCT c.id) AS replies
ORDER BY replies DESC, person LIMIT 20
// IC13 distance
MATCH (a:Person {id: $person}), (b:Person {id: $other})
OPTIONAL MATCH route = shortestPath((a)-[:knows*]-(b))
RETURN coalesce(length(route), -1) AS distance
// IC13 distance @kuzu
MATCH (a:Person {id: $person})-[route:knows* SHORTEST 1..30]-(b:Person {id: $other})
RETURN coalesce(min(length(route)), -1) AS distance
// IC14 trusted paths
MATCH (a:Person {id: $person}), (b:Person {id: $other})
MATCH route = allShortestPaths((a)-[:knows*]-(b))
WITH nodes(route) AS stops
UNWIND range(1, size(stops) - 1) AS step
WITH [stop IN stops | stop.id] AS people, stops[step - 1] AS x, stops[step] AS y
OPTIONAL MATCH (x)<-[:hasCreator]-(m)-[:replyOf]-(n)-[:hasCreator]->(y)
RETURN people, sum(CASE WHEN m IS NULL THEN 0.0 WHEN m:Post OR n:Post THEN 1.0 ELSE 0.5 END) AS weight
ORDER BY weight DESC
// IC14 trusted paths @kuzu
MATCH route = (a:Person {id: $person})-[:knows* ALL SHORTEST 1..30]-(b:Person {id: $other})
WITH properties(nodes(route), 'id') AS people
UNWIND range(2, size(people)) AS step
WITH people, people[step - 1] AS xId, people[step] AS yId
MATCH (x:Person {id: xId}), (y:Person {id: yId})
OPTIONAL MATCH (x)<-[:hasCreator]-(m:Message)-[:replyOf]-(n:Message)-[:hasCreator]->(y)
RETURN people, sum(CASE WHEN m.id IS NULL THEN 0.0 WHEN label(m) = 'Post' OR label(n) = 'Post' THEN 1.0 ELSE 0.5 END) AS weight
ORDER BY weight DESC
// IS1 profile
MATCH (p:Person {id: $person})-[:isLocatedIn]->(c:City)
RETURN p.firstName AS firstName, p.lastName AS lastName, p.birthday AS birthday, p.locationIP AS locationIP,
  p.browserUsed AS browserUsed, p.gender AS gender, p.creationDate AS creationDate, c.id AS city
// IS2 latest messages
MATCH (:Person {id: $person})<-[:hasCreator]-(m:Message)
WITH m ORDER BY m.creationDate DESC, m.id LIMIT 10
MATCH (m)-[:replyOf*0..30]->(root:Post)-[:hasCreator]->(a:Person)
RETURN m.id AS message, coalesce(m.content, m.imageFile) AS content, m.creationDate AS created, root.id AS post,
  a.id AS person, a.firstName AS firstName, a.lastName AS lastName
ORDER BY created DESC, message
// IS3 friends
MATCH (:Person {id: $person})-[k:knows]-(f:Person)
RETURN f.id AS person, f.firstName AS firstName, f.lastName AS lastName, k.creationDate AS since ORDER BY since DESC, person
// IS4 content
MATCH (m:Message {id: $message}) RETURN m.creationDate AS created, coalesce(m.content, m.imageFile) AS content
// IS5 creator
MATCH (:Message {id: $message})-[:hasCreator]->(a:Person) RETURN a.id AS id, a.firstName AS firstName, a.lastName AS lastName
// IS6 forum
MATCH (:Message {id: $message})-[:replyOf*0..30]->(:Post)<-[:containerOf]-(g:Forum)-[:hasModerator]->(a:Person)
RETURN g.id AS forum, g.title AS title, a.id AS person, a.firstName AS firstName, a.lastName AS lastName
// IS7 replies
MATCH (author:Person)<-[:hasCreator]-(:Message {id: $message})<-[:replyOf]-(c:Comment)-[:hasCreator]->(a:Person)
RETURN c.id AS reply, c.content AS content, c.creationDate AS created, a.id AS person, a.firstName AS firstName,
  a.lastName AS lastName, EXISTS { MATCH (a)-[:knows]-(author) } AS knowsAuthor
ORDER BY created DESC, person
// U1 add a person
MATCH (c:City {id: $city}), (u:University {id: $university}), (w:Company {id: $company})
CREATE (p:Person {id: $fresh, firstName: 'First', lastName: 'Last', gender: 'female', birthday: 0, birthMonthDay: 101,
  creationDate: $fresh, locationIP: '10.0.0.1', browserUsed: 'Firefox', language: 'en', email: 'new@example.org'}),
  (p)-[:isLocatedIn]->(c), (p)-[:studyAt {classYear: 2010}]->(u), (p)-[:workAt {workFrom: 2012}]->(w)
WITH p UNWIND $tags AS tag MATCH (t:Tag {id: tag}) CREATE (p)-[:hasInterest]->(t)
// U1 add a person, check
MATCH (:Person {id: $fresh})--(n) RETURN n.id
// U2 like a post
MATCH (p:Person {id: $person}), (m:Post {id: $post}) CREATE (p)-[:likes {creationDate: $fresh}]->(m)
// U2 like a post, check
MATCH (:Person {id: $person})-[e:likes]->(n) WHERE e.creationDate = $fresh RETURN n.id
// U3 like a comment
MATCH (p:Person {id: $person}), (m:Comment {id: $comment}) CREATE (p)-[:likes {creationDate: $fresh}]->(m)
// U3 like a comment, check
MATCH (:Person {id: $person})-[e:likes]->(n) WHERE e.creationDate = $fresh RETURN n.id
// U4 add a forum
MATCH (p:Person {id: $person})
CREATE (g:Forum {id: $fresh, title: 'Group', creationDate: $fresh})-[:hasModerator]->(p)
WITH g UNWIND $tags AS tag MATCH (t:Tag {id: tag}) CREATE (g)-[:hasTag]->(t)
// U4 add a forum, check
MATCH (:Forum {id: $fresh})--(n) RETURN n.id
// U5 join a forum
MATCH (g:Forum {id: $forum}), (p:Person {id: $person}) CREATE (g)-[:hasMember {joinDate: $fresh}]->(p)
// U5 join a forum, check
MATCH (:Forum {id: $forum})-[e:hasMember]->(n) WHERE e.joinDate = $fresh RETURN n.id
// U6 add a post
MATCH (p:Person {id: $person}), (c:Country {id: $country}), (g:Forum {id: $forum})
CREATE (m:Post {id: $fresh, creationDate: $fresh, locationIP: '10.0.0.1', browserUsed: 'Firefox', language: 'en',
  content: 'About this and that, and what came of it.', length: 41}),
  (m)-[:hasCreator]->(p), (m)-[:isLocatedIn]->(c), (g)-[:containerOf]->(m)
WITH m UNWIND $tags AS tag MATCH (t:Tag {id: tag}) CREATE (m)-[:hasTag]->(t)
// U6 add a post, check
MATCH (:Post {id: $fresh})--(n) RETURN n.id
// U7 add a comment
MATCH (p:Person {id: $person}), (c:Country {id: $country}), (parent:Post {id: $post})
CREATE (m:Comment {id: $fresh, creationDate: $fresh, locationIP: '10.0.0.1', browserUsed: 'Firefox',
  content: 'About this and that, and what came of it.', length: 41}),
  (m)-[:hasCreator]->(p), (m)-[:isLocatedIn]->(c), (m)-[:replyOf]->(parent)
WITH m UNWIND $tags AS tag MATCH (t:Tag {id: tag}) CREATE (m)-[:hasTag]->(t)
// U7 add a comment, check
MATCH (:Comment {id: $fresh})--(n) RETURN n.id
// U8 add a friendship
MATCH (a:Person {id: $person}), (b:Person {id: $other}) CREATE (a)-[:knows {creationDate: $fresh}]->(b)
// U8 add a friendship, check
MATCH (:Person {id: $person})-[e:knows]->(n) WHERE e.creationDate = $fresh RETURN n.id

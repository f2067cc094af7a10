--- Friendships are stored both ways, and the edges of posts and comments together. Their ids are distinct.
-- setup
CREATE TABLE knows AS FROM Person_knows_Person UNION ALL SELECT target, source FROM Person_knows_Person;
CREATE TABLE tagged AS FROM Post_hasTag_Tag UNION ALL FROM Comment_hasTag_Tag;
CREATE TABLE written AS FROM Post_hasCreator_Person UNION ALL FROM Comment_hasCreator_Person;
CREATE TABLE likes AS FROM Person_likes_Post UNION ALL FROM Person_likes_Comment;
CREATE TABLE replies AS FROM Comment_replyOf_Post UNION ALL FROM Comment_replyOf_Comment;
-- Q1 a chain of eight labels
SELECT count(*) FROM City_isPartOf_Country city JOIN Person_isLocatedIn_City home ON home.target = city.source
JOIN Forum_hasMember_Person member ON member.target = home.source
JOIN Forum_containerOf_Post post ON post.source = member.source JOIN Comment_replyOf_Post reply ON reply.target = post.target
JOIN Comment_hasTag_Tag tag ON tag.source = reply.source JOIN Tag_hasType_TagClass kind ON kind.source = tag.target
-- Q2 replies to a friend's post
SELECT count(*) FROM Comment_replyOf_Post reply JOIN Comment_hasCreator_Person replier ON replier.source = reply.source
JOIN Post_hasCreator_Person author ON author.source = reply.target
JOIN knows ON knows.source = replier.target AND knows.target = author.target
-- Q3 triangles in one country
WITH lives AS (
  SELECT home.source AS person, city.target AS country
  FROM Person_isLocatedIn_City home JOIN City_isPartOf_Country city ON city.source = home.target)
SELECT count(*) FROM lives a JOIN knows ab ON ab.source = a.person JOIN lives b ON b.person = ab.target AND b.country = a.country
JOIN knows bc ON bc.source = b.person JOIN lives c ON c.person = bc.target AND c.country = a.country
JOIN knows ca ON ca.source = c.person AND ca.target = a.person
-- Q4 a star around a message
SELECT count(*) FROM tagged JOIN written ON written.source = tagged.source JOIN likes ON likes.target = tagged.source
JOIN replies ON replies.target = tagged.source
-- Q5 replies with another tag
SELECT count(*) FROM tagged JOIN replies ON replies.target = tagged.source
JOIN Comment_hasTag_Tag other ON other.source = replies.source WHERE other.target <> tagged.target
-- Q6 interests two hops away
SELECT count(*) FROM knows ab JOIN knows bc ON bc.source = ab.target
JOIN Person_hasInterest_Tag interest ON interest.source = bc.target WHERE ab.source <> bc.target
-- Q7 a star with optional edges
SELECT count(*) FROM tagged JOIN written ON written.source = tagged.source LEFT JOIN likes ON likes.target = tagged.source
LEFT JOIN replies ON replies.target = tagged.source
-- Q8 replies without the tag
SELECT count(*) FROM tagged JOIN replies ON replies.target = tagged.source
JOIN Comment_hasTag_Tag other ON other.source = replies.source
WHERE other.target <> tagged.target
AND NOT EXISTS (FROM Comment_hasTag_Tag same WHERE same.source = replies.source AND same.target = tagged.target)
-- Q9 interests of strangers two hops away
SELECT count(*) FROM knows ab JOIN knows bc ON bc.source = ab.target
JOIN Person_hasInterest_Tag interest ON interest.source = bc.target
WHERE ab.source <> bc.target AND NOT EXISTS (FROM knows ac WHERE ac.source = ab.source AND ac.target = bc.target)

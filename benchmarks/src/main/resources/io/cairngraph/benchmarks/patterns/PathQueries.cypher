// along the edges
MATCH (a:person {id: $source}), (b:person {id: $target})
OPTIONAL MATCH route = shortestPath((a)-[:knows*]->(b))
RETURN coalesce(length(route), -1) AS hops
// along the edges @kuzu
MATCH (a:person {id: $source})-[route:knows* SHORTEST 1..30]->(b:person {id: $target})
RETURN coalesce(min(length(route)), -1) AS hops
// either way
MATCH (a:person {id: $source}), (b:person {id: $target})
OPTIONAL MATCH route = shortestPath((a)-[:knows*]-(b))
RETURN coalesce(length(route), -1) AS hops
// either way @kuzu
MATCH (a:person {id: $source})-[route:knows* SHORTEST 1..30]-(b:person {id: $target})
RETURN coalesce(min(length(route)), -1) AS hops
// no path
MATCH (a:person {id: $source}), (b:person {id: $target})
OPTIONAL MATCH route = shortestPath((a)-[:knows*]->(b))
RETURN coalesce(length(route), -1) AS hops
// no path @kuzu
MATCH (a:person {id: $source})-[route:knows* SHORTEST 1..30]->(b:person {id: $target})
RETURN coalesce(min(length(route)), -1) AS hops

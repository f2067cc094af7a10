package io.cairngraph.benchmarks.social;

import static java.util.stream.Collectors.toMap;

import io.cairngraph.benchmarks.harness.Operation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The rows as Cypher, with results in the shapes that Gremlin gives. A person's number is the key {@code id}. */
public abstract class CypherContender extends Contender {
    protected static final String START = "MATCH (a:person {id: $id})";
    private static final String TWO_HOPS = START + "-[:knows]->(b)-[:knows]->(c)";

    /** A prepared statement, which runs as one transaction and returns rows of columns. */
    protected interface Statement extends Function<Map<String, Object>, List<List<Object>>> {}

    protected CypherContender(Path folder, SocialGraph data) {
        super(folder, data);
    }

    protected abstract Statement prepare(String cypher);

    /** A subclass overrides the rows for which its engine has a faster wording. */
    protected String cypher(Row row) {
        return switch (row) {
            case PROPERTY -> START + " RETURN a.name";
            case INDEX_EQUALITY -> "MATCH (a:person {name: $name}) RETURN a.age";
            case INDEX_RANGE -> "MATCH (a:person) WHERE a.score >= $low AND a.score < $high RETURN a.name";
            case INDEX_TOP -> "MATCH (a:person) WHERE a.score >= 0.0 RETURN a.name ORDER BY a.score DESC LIMIT 10";
            case ONE_HOP -> START + "-[:knows]->(b) RETURN b.name";
            case EDGE_FILTER -> START + "-[k:knows]->(b) WHERE k.since > " + SocialGraph.MIDDLE_TIME + " RETURN b.name";
            case TWO_HOPS -> distinctCount(2);
            case FIRST_QUERY, THREE_HOPS -> distinctCount(3);
            case FIVE_HOPS -> distinctCount(5);
            case GROUP -> TWO_HOPS + " WHERE c.age > 40 RETURN c.city, count(*)";
            case PROJECT ->
                TWO_HOPS + " WHERE c.id <> $id WITH DISTINCT c RETURN c.name, COUNT { MATCH (c)-[:knows]->() }";
            case PATHS -> TWO_HOPS + " WHERE c.id <> $id RETURN a.name, b.name, c.name";
            case DEGREE -> START + "<-[:knows]-() RETURN count(*)";
            case TOP_EDGES, TOP_EDGES_INDEXED -> START + "<-[k:knows]-() RETURN k.since ORDER BY k.since DESC LIMIT 10";
            case COUNT -> "MATCH (a:person) RETURN count(*)";
            case SCAN_GROUP -> "MATCH (a:person) WHERE a.age > 40 RETURN a.city, count(*)";
            case SCAN_DEGREES ->
                "MATCH (a:person) RETURN COUNT { MATCH (a)<-[:knows]-() } AS degree ORDER BY degree DESC LIMIT 10";
            case COMMIT ->
                "MATCH (a:person {id: $first}), (b:person {id: $second}) "
                        + "CREATE (n:person {id: $id, name: $name, age: $age, city: $city, score: $score}), "
                        + "(n)-[:knows {since: $since}]->(a), (n)-[:knows {since: $since}]->(b)";
            case COMMIT_AND_READ -> START + ", (b:person {id: $other}) CREATE (a)-[:knows {since: $since}]->(b)";
            case OPEN, API_LOAD, BULK_LOAD, SIZE -> throw new IllegalArgumentException(row + " is no query");
        };
    }

    private static String distinctCount(int hops) {
        return START + "-[:knows]->()".repeat(hops - 1) + "-[:knows]->(z) RETURN count(DISTINCT z)";
    }

    @Override
    public Optional<Operation> operation(Row row) throws Exception {
        return switch (row) {
            case OPEN, API_LOAD, BULK_LOAD, SIZE -> Optional.empty();
            case COMMIT_AND_READ -> {
                Operation write = query(row);
                Operation read = query(Row.TWO_HOPS);
                yield Optional.of(turn -> {
                    write.run(turn);
                    return read.run(turn);
                });
            }
            default -> Optional.of(query(row));
        };
    }

    private Operation query(Row row) {
        Statement statement = prepare(cypher(row));
        IntFunction<Map<String, Object>> parameters = parameters(row);
        return turn -> shape(row, statement.apply(parameters.apply(turn)));
    }

    private IntFunction<Map<String, Object>> parameters(Row row) {
        return switch (row) {
            case INDEX_TOP, COUNT, SCAN_GROUP, SCAN_DEGREES -> turn -> Map.of();
            case DEGREE, TOP_EDGES, TOP_EDGES_INDEXED -> turn -> Map.of("id", SocialGraph.HUB);
            case INDEX_EQUALITY -> turn -> Map.of("name", data.name(data.start(turn)));
            case INDEX_RANGE ->
                turn -> {
                    int rank = data.rangeStart(turn);
                    return Map.of("low", data.scoreAtRank(rank), "high", data.scoreAtRank(rank + 100));
                };
            case COMMIT ->
                turn -> {
                    int person = data.people() + turn;
                    return Map.ofEntries(
                            Map.entry("id", person),
                            Map.entry("name", data.name(person)),
                            Map.entry("age", data.age(person)),
                            Map.entry("city", data.city(person)),
                            Map.entry("score", data.score(person)),
                            Map.entry("first", data.from(turn)),
                            Map.entry("second", data.to(turn)),
                            Map.entry("since", turn));
                };
            case COMMIT_AND_READ -> turn -> Map.of("id", data.start(turn), "other", data.from(turn), "since", turn);
            default -> turn -> Map.of("id", data.start(turn));
        };
    }

    private static List<?> shape(Row row, List<List<Object>> rows) {
        return switch (row) {
            case GROUP, SCAN_GROUP -> List.of(rows.stream().collect(toMap(pair -> pair.get(0), pair -> pair.get(1))));
            case PROJECT ->
                rows.stream()
                        .map(pair -> Map.of("name", pair.get(0), "degree", pair.get(1)))
                        .toList();
            // An Iterable that is no Collection is compared in order, as a path.
            case PATHS ->
                rows.stream()
                        .<Iterable<Object>>map(names -> () -> names.listIterator())
                        .toList();
            default -> rows.stream().map(columns -> columns.get(0)).toList();
        };
    }
}

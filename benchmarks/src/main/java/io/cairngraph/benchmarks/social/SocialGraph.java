package io.cairngraph.benchmarks.social;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * People who know ten others on average, with in-degrees that follow a power law. Every fact is a function of a
 * person's or edge's number, so each JVM sees the same graph and holds none of it.
 */
public record SocialGraph(int people) {
    /** The person with the most in-edges: 34,000 of them among 200,000 people. */
    public static final int HUB = 0;

    /** How many different people the queries start from. */
    public static final int STARTS = 1000;

    /** About half of the edges are later. */
    public static final int MIDDLE_TIME = 500_000_000;

    public int edges() {
        return people * 10;
    }

    public String name(int person) {
        return "person" + person;
    }

    public int age(int person) {
        return 18 + random(1, person).nextInt(62);
    }

    public String city(int person) {
        return "city" + random(2, person).nextInt(100);
    }

    /** Evenly spaced in [0, 1), and in no relation to the order of loading. */
    public double score(int person) {
        return scoreAtRank((int) (person * 15_485_863L % people));
    }

    public double scoreAtRank(int rank) {
        return (double) rank / people;
    }

    /** Keys and values in turn. */
    public Object[] properties(int person) {
        return new Object[] {"name", name(person), "age", age(person), "city", city(person), "score", score(person)};
    }

    public int from(int edge) {
        return random(3, edge).nextInt(people);
    }

    /** Never the edge's own source. */
    public int to(int edge) {
        int target = (int) (people * Math.pow(random(4, edge).nextDouble(), 3));
        return target == from(edge) ? (target + 1) % people : target;
    }

    public int since(int edge) {
        return random(5, edge).nextInt(2 * MIDDLE_TIME);
    }

    public List<Integer> edgesBySource() {
        return IntStream.range(0, edges())
                .boxed()
                .sorted(Comparator.comparingInt(this::from))
                .toList();
    }

    /** The person that a query starts from in its given turn. */
    public int start(int turn) {
        return random(6, turn % STARTS).nextInt(people);
    }

    /** The rank where the index range of a turn begins; it ends 100 later. */
    public int rangeStart(int turn) {
        return start(turn) % (people - 100);
    }

    /** Writes the graph as two CSV files, of people and of edges. A person's id is their number. */
    public List<Path> writeFiles(Path folder) throws IOException {
        return List.of(
                write(
                        folder.resolve("person.csv"),
                        "id,name,age,city,score",
                        people,
                        person -> person + "," + name(person) + "," + age(person) + "," + city(person) + ","
                                + score(person)),
                write(
                        folder.resolve("knows.csv"),
                        "from,to,since",
                        edges(),
                        edge -> from(edge) + "," + to(edge) + "," + since(edge)));
    }

    /** Writes a header and {@code count} lines. */
    public static Path write(Path file, String header, int count, IntFunction<String> line) throws IOException {
        try (BufferedWriter writer = Files.newBufferedWriter(file)) {
            writer.append(header).append('\n');
            for (int number = 0; number < count; number++) {
                writer.append(line.apply(number)).append('\n');
            }
        }
        return file;
    }

    private static SplittableRandom random(long fact, int number) {
        return new SplittableRandom((fact << 32) + number);
    }
}

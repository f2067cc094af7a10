package io.cairngraph.benchmarks.snb;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.GremlinQueries;
import io.cairngraph.benchmarks.workload.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Picks parameters from a graph's files, with a seed, so that the reads find something. As in LDBC's parameter
 * curation, the people who ask have similar numbers of friends: between the 60th and the 80th percentile.
 */
final class SnbParameters {
    /** How many rows of each file are looked at, which bounds the time that this takes. */
    private static final int SAMPLE = 200_000;

    private static final int SHORT_RUNS = 5;

    /** IC1 to IC14, IS1 to IS7, then the updates. */
    private static final Comparator<String> BY_NUMBER = Comparator.comparing(
                    (String name) -> name.replaceFirst("\\d.*", ""))
            .thenComparingInt(name -> Integer.parseInt(name.replaceAll("\\D", "")));

    private final SplittableRandom random = new SplittableRandom(1);
    private final Map<String, List<String[]>> samples = new HashMap<>();
    private final Map<String, Map<Long, List<Long>>> targets = new HashMap<>();
    private final Map<Long, List<Long>> friends = new TreeMap<>();
    private final Path files;
    private final int count;
    private final List<Long> people;
    private final long[] times;

    SnbParameters(Path files, int count) {
        this.files = files;
        this.count = count;
        file("Person_knows_Person").forEachRow(row -> {
            friends.computeIfAbsent(id(row, 0), unused -> new ArrayList<>()).add(id(row, 1));
            friends.computeIfAbsent(id(row, 1), unused -> new ArrayList<>()).add(id(row, 0));
        });
        people = friends.keySet().stream()
                .sorted(Comparator.comparingInt(person -> friendsOf(person).size()))
                .toList()
                .subList(friends.size() * 3 / 5, friends.size() * 4 / 5);
        times = sample("Comment").stream().mapToLong(row -> id(row, 1)).sorted().toArray();
    }

    List<Row> rows(GremlinQueries queries) {
        List<Row> rows = new ArrayList<>();
        for (String name : queries.names().stream().sorted(BY_NUMBER).toList()) {
            String code = name.substring(0, name.indexOf(' '));
            Row.Kind kind = code.startsWith("U") ? Row.Kind.UPDATE : Row.Kind.ORDERED;
            if (!name.endsWith(", check")) {
                rows.addAll(queries.rows(
                        name,
                        // Paths of equal weight may come in any order.
                        code.equals("IC14") ? Row.Kind.UNORDERED : kind,
                        Stream.generate(() -> parameters(code))
                                .limit(code.startsWith("IC") ? count : (long) SHORT_RUNS * count)
                                .toList()));
            }
        }
        return rows;
    }

    private Map<String, Object> parameters(String code) {
        long person = any(people);
        long nearby = any(friendsOf(any(friendsOf(person))));
        return switch (code) {
            case "IC1" -> Map.of("person", person, "firstName", name("Person", nearby));
            case "IC2", "IC9" -> Map.of("person", person, "before", time(0.5, 0.9));
            case "IC3" -> traveller();
            case "IC4" -> Map.of("person", person, "since", time(0.4, 0.5), "before", time(0.6, 0.7));
            case "IC5" -> Map.of("person", person, "since", time(0.7, 0.9));
            case "IC6" -> Map.of("person", person, "tag", name("Tag", anyTarget("Post_hasTag_Tag")));
            case "IC7", "IC8", "IS1", "IS2", "IS3" -> Map.of("person", person);
            case "IC10" -> {
                int month = 1 + random.nextInt(11);
                yield Map.of("person", person, "firstDay", 100 * month + 21, "endDay", 100 * month + 122);
            }
            case "IC11" ->
                Map.of(
                        "person",
                        person,
                        "country",
                        name("Country", countryOf(nearby)),
                        "year",
                        2008 + random.nextInt(4));
            case "IC12" -> {
                long tagClass = target("Tag_hasType_TagClass", anyTarget("Post_hasTag_Tag"));
                List<Long> parents =
                        targets("TagClass_isSubclassOf_TagClass").getOrDefault(tagClass, List.of(tagClass));
                yield Map.of("person", person, "tagClass", name("TagClass", parents.get(0)));
            }
            case "IC13", "IC14", "U8" -> Map.of("person", person, "other", stranger(person));
            case "IS4", "IS5", "IS6" -> Map.of("message", anyId(random.nextBoolean() ? "Post" : "Comment"));
            case "IS7" ->
                Map.of("message", anyTarget(random.nextBoolean() ? "Comment_replyOf_Post" : "Comment_replyOf_Comment"));
            case "U1" ->
                Map.of(
                        "city",
                        anyId("City"),
                        "university",
                        anyId("University"),
                        "company",
                        anyId("Company"),
                        "tags",
                        tags(10));
            case "U2" -> Map.of("person", person, "post", anyId("Post"));
            case "U3" -> Map.of("person", person, "comment", anyId("Comment"));
            case "U4" -> Map.of("person", person, "tags", tags(3));
            case "U5" -> Map.of("person", person, "forum", anyId("Forum"));
            case "U6" ->
                Map.of("person", person, "forum", anyId("Forum"), "country", countryOf(person), "tags", tags(3));
            case "U7" -> Map.of("person", person, "post", anyId("Post"), "country", countryOf(person), "tags", tags(2));
            default -> throw new IllegalArgumentException("No parameters are known for " + code);
        };
    }

    /** A friend of someone who wrote from two foreign countries, those countries, and the time between. */
    private Map<String, Object> traveller() {
        Map<Long, String[]> lastAbroad = new HashMap<>();
        List<Map<String, Object>> found = new ArrayList<>();
        for (String[] comment : sample("Comment")) {
            long author = target("Comment_hasCreator_Person", id(comment, 0));
            long country = target("Comment_isLocatedIn_Country", id(comment, 0));
            if (country == countryOf(author) || !friends.containsKey(author)) {
                continue;
            }
            String[] other = lastAbroad.put(author, comment);
            long otherCountry = other == null ? country : target("Comment_isLocatedIn_Country", id(other, 0));
            if (other != null && otherCountry != country) {
                found.add(Map.of(
                        "person",
                                Collections.min(friendsOf(author), Comparator.comparingInt(this::distanceFromTypical)),
                        "countryX", name("Country", country),
                        "countryY", name("Country", otherCountry),
                        "since", Math.min(id(comment, 1), id(other, 1)),
                        "before", Math.max(id(comment, 1), id(other, 1)) + 1));
            }
        }
        return any(found);
    }

    private int distanceFromTypical(long person) {
        return Math.abs(friendsOf(person).size()
                - friendsOf(people.get(people.size() / 2)).size());
    }

    private long stranger(long person) {
        return any(people.stream()
                .filter(other -> other != person && !friendsOf(person).contains(other))
                .toList());
    }

    private List<Long> tags(int most) {
        return Stream.generate(() -> anyId("Tag")).limit(most).distinct().toList();
    }

    /** Between two quantiles of the comments' times. */
    private long time(double least, double most) {
        return times[(int) (times.length * random.nextDouble(least, most))];
    }

    private long countryOf(long person) {
        return target("City_isPartOf_Country", target("Person_isLocatedIn_City", person));
    }

    private List<Long> friendsOf(long person) {
        return friends.getOrDefault(person, List.of());
    }

    /** The first property, which is the name of each label that has one. */
    private String name(String label, long id) {
        String text = Long.toString(id);
        return sample(label).stream()
                .filter(row -> row[0].equals(text))
                .findFirst()
                .orElseThrow()[1];
    }

    private long anyId(String label) {
        return id(any(sample(label)), 0);
    }

    private long anyTarget(String edges) {
        return id(any(sample(edges)), 1);
    }

    private long target(String edges, long source) {
        return Objects.requireNonNull(targets(edges).get(source), edges).get(0);
    }

    private Map<Long, List<Long>> targets(String edges) {
        return targets.computeIfAbsent(
                edges,
                name -> sample(name).stream()
                        .collect(groupingBy(row -> id(row, 0), mapping(row -> id(row, 1), Collectors.toList()))));
    }

    private List<String[]> sample(String name) {
        return samples.computeIfAbsent(name, unused -> {
            try (Stream<String[]> rows = file(name).rows()) {
                return rows.limit(SAMPLE).toList();
            }
        });
    }

    private CsvFile file(String name) {
        return CsvFile.of(files.resolve(name + ".csv"));
    }

    private <E> E any(List<E> items) {
        return items.get(random.nextInt(items.size()));
    }

    private static long id(String[] row, int column) {
        return Long.parseLong(row[column]);
    }
}

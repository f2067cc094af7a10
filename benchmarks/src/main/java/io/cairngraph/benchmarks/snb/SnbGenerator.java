package io.cairngraph.benchmarks.snb;

import io.cairngraph.benchmarks.workload.CsvGraphWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A seeded social network with the schema of LDBC's SNB, and about its numbers of each label at the same scale factor.
 * Friends are often compatriots, a few people and tags take most of the activity, and replies form trees.
 *
 * <p>A person's emails and languages are one string each. Gremlin cannot take the month from a date, so a person also
 * has {@code birthMonthDay}, such as 1231.
 */
public final class SnbGenerator {
    public static final Map<String, List<String>> SUPERTYPES = Map.of("Message", List.of("Post", "Comment"));

    private static final int CONTINENTS = 6;
    private static final int COUNTRIES = 111;
    private static final int CITIES_IN_A_COUNTRY = 12;
    private static final int CLASSES = 71;
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long START = Instant.parse("2010-01-01T00:00:00Z").toEpochMilli();
    private static final long SPAN = 3 * 365 * DAY;
    private static final List<String> BROWSERS = List.of("Firefox", "Chrome", "Internet Explorer", "Safari", "Opera");
    private static final String TEXT = "About this and that, and what came of it in the years after. ".repeat(4);

    private final SplittableRandom random = new SplittableRandom(1);
    private final CsvGraphWriter writer;
    private final double scale;
    private final int people;
    private final int tags;
    private final int universities;
    private final int companies;

    /** Ascending, so that people with near numbers are compatriots. */
    private final int[] countries;

    private final List<List<Integer>> friends = new ArrayList<>();
    private long forums;
    private long messages;

    private SnbGenerator(double scale, CsvGraphWriter writer) {
        this.writer = writer;
        this.scale = scale;
        this.people = Math.max(50, (int) (10_000 * Math.pow(scale, 0.82)));
        // The dictionaries have their full size from scale 0.1 on.
        double share = Math.min(1, Math.max(0.02, 10 * scale));
        this.tags = (int) (16_080 * share);
        this.universities = Math.max(COUNTRIES, (int) (6380 * share));
        this.companies = Math.max(COUNTRIES, (int) (1575 * share));
        this.countries = IntStream.range(0, people)
                .map(unused -> skewed(COUNTRIES, 3))
                .sorted()
                .toArray();
    }

    /** Scale 1 has 10,000 people and about 3 million vertices. */
    public static void write(double scale, CsvGraphWriter writer) {
        SnbGenerator generator = new SnbGenerator(scale, writer);
        generator.dictionaries();
        IntStream.range(0, generator.people).forEach(generator::person);
        generator.friendships();
        IntStream.range(0, generator.people).forEach(generator::forumsOf);
    }

    static int monthDay(long time) {
        LocalDate date = LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
        return 100 * date.getMonthValue() + date.getDayOfMonth();
    }

    private void dictionaries() {
        IntStream.range(0, CONTINENTS).forEach(id -> named("Continent", id));
        named("Country", COUNTRIES, "isPartOf", "Continent", id -> id % CONTINENTS);
        named("City", COUNTRIES * CITIES_IN_A_COUNTRY, "isPartOf", "Country", id -> id % COUNTRIES);
        named("University", universities, "isLocatedIn", "City", id -> id % (COUNTRIES * CITIES_IN_A_COUNTRY));
        named("Company", companies, "isLocatedIn", "Country", id -> id % COUNTRIES);
        named("Tag", tags, "hasType", "TagClass", id -> CLASSES - 1 - skewed(CLASSES, 3));
        for (int id = 0; id < CLASSES; id++) {
            named("TagClass", id);
            if (id > 0) {
                writer.edge("TagClass", id, "isSubclassOf", "TagClass", (id - 1) / 4);
            }
        }
    }

    private void named(String label, int count, String edge, String parentLabel, IntUnaryOperator parent) {
        for (int id = 0; id < count; id++) {
            named(label, id);
            writer.edge(label, id, edge, parentLabel, parent.applyAsInt(id));
        }
    }

    private void named(String label, int id) {
        writer.vertex(label, id, "name", label + "_" + id, "url", "http://example.org/resource/" + label + "_" + id);
    }

    private void person(int id) {
        long birthday = (3652 + random.nextInt(3652)) * DAY;
        writer.vertex(
                "Person",
                id,
                "firstName",
                "First" + skewed(people / 6, 3),
                "lastName",
                "Last" + skewed(people / 4, 2),
                "gender",
                random.nextBoolean() ? "female" : "male",
                "birthday",
                birthday,
                "birthMonthDay",
                monthDay(birthday),
                "creationDate",
                START + random.nextLong(SPAN / 10),
                "locationIP",
                address(id),
                "browserUsed",
                browser(id),
                "language",
                "l" + countries[id] + ";en",
                "email",
                "person" + id + "@example.org;person" + id + "@example.com");
        writer.edge("Person", id, "isLocatedIn", "City", near(id, COUNTRIES * CITIES_IN_A_COUNTRY));
        distinct(heavyTailed(23), () -> tag(id)).forEach(tag -> writer.edge("Person", id, "hasInterest", "Tag", tag));
        if (random.nextInt(5) > 0) {
            writer.edge(
                    "Person",
                    id,
                    "studyAt",
                    "University",
                    near(id, universities),
                    "classYear",
                    1998 + random.nextInt(15));
        }
        distinct(random.nextInt(6), () -> random.nextInt(10) > 0 ? near(id, companies) : random.nextInt(companies))
                .forEach(company ->
                        writer.edge("Person", id, "workAt", "Company", company, "workFrom", 2000 + random.nextInt(13)));
    }

    /** One edge for each pair of friends. A stranger is met in proportion to the friends that each wants. */
    private void friendships() {
        List<Integer> wishes = new ArrayList<>();
        for (int person = 0; person < people; person++) {
            friends.add(new ArrayList<>());
            wishes.addAll(Collections.nCopies(heavyTailed(19 * Math.pow(scale, 0.3)), person));
        }
        for (int wish = 0; wish < wishes.size(); wish++) {
            int person = wishes.get(wish);
            int reach = random.nextInt(3) == 0 ? wishes.size() : wishes.size() / 30;
            int other = wishes.get(Math.floorMod(wish + random.nextInt(reach) - reach / 2, wishes.size()));
            if (other != person && !friends.get(person).contains(other)) {
                friends.get(person).add(other);
                friends.get(other).add(person);
                writer.edge("Person", person, "knows", "Person", other, "creationDate", START + random.nextLong(SPAN));
            }
        }
    }

    /** A wall, albums and groups, the more the more friends the person has. */
    private void forumsOf(int person) {
        List<Integer> own = friends.get(person);
        double activity = (own.size() + 1) / (35 * Math.pow(scale, 0.3)) * scale * 10_000 / people;
        long wall = forum("Wall", person, own);
        for (int count = around(12 * activity); count > 0; count--) {
            thread(wall, person, own);
        }
        for (int albums = around(7 * activity); albums > 0; albums--) {
            List<Integer> members = own.stream()
                    .filter(unused -> random.nextInt(own.size()) < 10)
                    .toList();
            long album = forum("Album", person, members);
            for (int photos = 1 + random.nextInt(21); photos > 0; photos--) {
                post(album, person, members, START + random.nextLong(SPAN), true);
            }
        }
        for (int groups = around(activity); groups > 0; groups--) {
            List<Integer> members = distinct(1 + heavyTailed(Math.min(60, people / 10)), () -> random.nextInt(people));
            long group = forum("Group", person, members);
            for (int count = around(members.size() / 6.0); count > 0; count--) {
                thread(group, any(members), members);
            }
        }
    }

    private long forum(String kind, int moderator, List<Integer> members) {
        long id = forums++;
        long created = START + random.nextLong(SPAN / 2);
        writer.vertex("Forum", id, "title", kind + " " + id + " of " + moderator, "creationDate", created);
        writer.edge("Forum", id, "hasModerator", "Person", moderator);
        distinct(1 + random.nextInt(6), () -> tag(moderator))
                .forEach(tag -> writer.edge("Forum", id, "hasTag", "Tag", tag));
        members.forEach(member -> writer.edge(
                "Forum", id, "hasMember", "Person", member, "joinDate", created + random.nextLong(SPAN / 2)));
        return id;
    }

    /** A post with text, and the tree of its replies. */
    private void thread(long forum, int author, List<Integer> members) {
        long time = START + random.nextLong(SPAN);
        long post = post(forum, author, members, time, false);
        List<Integer> topics = distinct(1 + random.nextInt(5), () -> tag(author));
        topics.forEach(tag -> writer.edge("Post", post, "hasTag", "Tag", tag));
        for (int replies = members.isEmpty() ? 0 : heavyTailed(9); replies > 0; replies--) {
            long id = messages++;
            int replier = random.nextInt(8) == 0 ? author : any(members);
            time += 1 + random.nextLong(DAY / 4);
            String content = TEXT.substring(0, random.nextInt(3) == 0 ? 80 + random.nextInt(100) : 5)
                    .strip();
            writer.vertex(
                    "Comment",
                    id,
                    "creationDate",
                    time,
                    "locationIP",
                    address(replier),
                    "browserUsed",
                    browser(replier),
                    "content",
                    content,
                    "length",
                    content.length());
            long parent = random.nextInt(5) < 2 ? post : random.nextLong(post, id);
            writer.edge("Comment", id, "replyOf", parent == post ? "Post" : "Comment", parent);
            distinct(
                            content.length() > 5 ? 1 + random.nextInt(7) : 0,
                            () -> random.nextInt(3) == 0 ? any(topics) : tag(replier))
                    .forEach(tag -> writer.edge("Comment", id, "hasTag", "Tag", tag));
            edgesOfMessage("Comment", id, replier, members, time);
        }
    }

    private long post(long forum, int author, List<Integer> members, long time, boolean photo) {
        long id = messages++;
        String content =
                photo ? "" : TEXT.substring(0, 85 + random.nextInt(150)).strip();
        writer.vertex(
                "Post",
                id,
                "imageFile",
                photo ? "photo" + id + ".jpg" : "",
                "creationDate",
                time,
                "locationIP",
                address(author),
                "browserUsed",
                browser(author),
                "language",
                photo ? "" : "en",
                "content",
                content,
                "length",
                content.length());
        writer.edge("Forum", forum, "containerOf", "Post", id);
        edgesOfMessage("Post", id, author, members, time);
        return id;
    }

    private void edgesOfMessage(String label, long id, int author, List<Integer> members, long time) {
        writer.edge(label, id, "hasCreator", "Person", author);
        writer.edge(
                label,
                id,
                "isLocatedIn",
                "Country",
                random.nextInt(20) == 0 ? skewed(COUNTRIES, 3) : countries[author]);
        if (!members.isEmpty() && random.nextInt(10) == 0) {
            distinct(heavyTailed(9), () -> any(members))
                    .forEach(fan -> writer.edge(
                            "Person", fan, "likes", label, id, "creationDate", time + random.nextLong(7 * DAY)));
        }
    }

    /** Half are popular everywhere, and half in the person's country. */
    private int tag(int person) {
        return (skewed(tags, 4) + (random.nextBoolean() ? 0 : 131 * countries[person])) % tags;
    }

    /** One of the cities or organisations of a person's country. */
    private int near(int person, int count) {
        return countries[person] + COUNTRIES * random.nextInt(count / COUNTRIES);
    }

    private String address(int person) {
        return "10." + countries[person] + "." + person / 256 % 256 + "." + person % 256;
    }

    private static String browser(int person) {
        return BROWSERS.get(person % BROWSERS.size());
    }

    private int any(List<Integer> numbers) {
        return numbers.get(random.nextInt(numbers.size()));
    }

    private int skewed(int bound, int power) {
        return (int) (bound * Math.pow(random.nextDouble(), power));
    }

    /** Log-normal. */
    private int heavyTailed(double mean) {
        return around(mean * Math.exp(Math.min(4, random.nextGaussian()) - 0.5));
    }

    private int around(double mean) {
        return (int) (mean + random.nextDouble());
    }

    private static List<Integer> distinct(int draws, IntSupplier draw) {
        return IntStream.generate(draw).limit(draws).distinct().boxed().toList();
    }
}

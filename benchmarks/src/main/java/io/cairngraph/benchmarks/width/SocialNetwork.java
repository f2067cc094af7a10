package io.cairngraph.benchmarks.width;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.hasLabel;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.T;

/**
 * A sample of LDBC's Social Network Benchmark data: many labels, and no properties. A file is named {@code Label.csv}
 * or {@code From_label_To.csv}, and holds ids alone.
 */
record SocialNetwork(Path folder) implements Dataset {
    private static final String PERSON = "Person:24189255811081";

    @Override
    public String name() {
        return "snb";
    }

    @Override
    public Map<String, List<String>> indexes() {
        return Map.of();
    }

    @Override
    public void load(GraphWriter writer) throws IOException {
        List<String> names;
        try (Stream<Path> files = Files.list(folder)) {
            names = files.map(file -> file.getFileName().toString().replace(".csv", ""))
                    .sorted()
                    .toList();
        }
        for (String label : names) {
            if (!label.contains("_")) {
                rows(label).forEach(id -> writer.vertex(label, label + ":" + id));
            }
        }
        for (String name : names) {
            String[] labels = name.split("_", -1);
            if (labels.length == 3) {
                for (String row : rows(name)) {
                    String[] ends = row.split("\\|", -1);
                    writer.edge(labels[0] + ":" + ends[0], labels[1], labels[2] + ":" + ends[1]);
                }
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
    public List<Query> queries() {
        return List.of(
                Query.of(
                        "both, friends of friends",
                        g -> g.V(PERSON)
                                .as("me")
                                .both("knows")
                                .both("knows")
                                .where(neq("me"))
                                .dedup()
                                .id()),
                Query.ordered(
                        "friends' top tags",
                        g -> g.V(PERSON)
                                .both("knows")
                                .in("hasCreator")
                                .out("hasTag")
                                .groupCount()
                                .by(T.id)
                                .unfold()
                                .order()
                                .by(Column.values, desc)
                                .by(Column.keys)
                                .limit(10)),
                Query.of(
                        "repeat until, thread roots",
                        g -> g.V().hasLabel("Comment")
                                .repeat(out("replyOf"))
                                .until(hasLabel("Post"))
                                .dedup()
                                .count()),
                Query.of(
                        "repeat emit, class tree",
                        g -> g.V("TagClass:211")
                                .emit()
                                .repeat(in("isSubclassOf"))
                                .in("hasType")
                                .count()),
                Query.of(
                        "union",
                        g -> g.V().hasLabel("Person")
                                .union(
                                        out("studyAt").out("isLocatedIn").out("isPartOf"),
                                        out("workAt").out("isLocatedIn"))
                                .groupCount()
                                .by(T.id)),
                Query.of(
                        "coalesce",
                        g -> g.V().hasLabel("Comment")
                                .coalesce(out("hasTag"), out("replyOf").out("hasTag"), out("hasCreator"))
                                .groupCount()
                                .by(T.id)),
                Query.of(
                        "and, not",
                        g -> g.V().hasLabel("Post")
                                .and(in("likes"), __.not(in("replyOf")))
                                .count()),
                Query.of(
                        "cyclicPath, triangles",
                        g -> g.V().hasLabel("Person")
                                .both("knows")
                                .both("knows")
                                .simplePath()
                                .both("knows")
                                .cyclicPath()
                                .count()),
                Query.of(
                        "project with counts",
                        g -> g.V().hasLabel("Person")
                                .project("id", "messages", "liked")
                                .by(T.id)
                                .by(inE("hasCreator").count())
                                .by(in("hasCreator").inE("likes").count())),
                Query.of(
                        "replies to a friend",
                        g -> g.V().hasLabel("Comment")
                                .as("reply")
                                .out("hasCreator")
                                .as("author")
                                .select("reply")
                                .out("replyOf")
                                .out("hasCreator")
                                .both("knows")
                                .where(eq("author"))
                                .count()),
                Query.of(
                        "six-label chain",
                        g -> g.V().hasLabel("Country")
                                .in("isPartOf")
                                .in("isLocatedIn")
                                .in("hasMember")
                                .out("containerOf")
                                .in("replyOf")
                                .out("hasTag")
                                .out("hasType")
                                .count()),
                Query.of(
                        "limit per hop",
                        g -> g.V().hasLabel("Forum")
                                .local(out("containerOf").limit(5))
                                .out("hasCreator")
                                .count()));
    }

    private List<String> rows(String name) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(name + ".csv"));
        return lines.subList(1, lines.size());
    }
}

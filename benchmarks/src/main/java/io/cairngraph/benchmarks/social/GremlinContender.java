package io.cairngraph.benchmarks.social;

import static io.cairngraph.benchmarks.social.SocialGraph.HUB;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.between;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;

import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The rows as Gremlin, the same for every TinkerPop provider. Vertices have the ids that the provider gave them. */
public abstract class GremlinContender extends Contender {
    /** By person. */
    protected final List<Object> ids = new ArrayList<>();

    private @Nullable Graph graph;

    protected GremlinContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
        if (Files.exists(idFile())) {
            Files.readAllLines(idFile()).forEach(id -> ids.add(parseId(id)));
        }
    }

    protected abstract Graph openGraph();

    protected Object parseId(String text) {
        return Long.valueOf(text);
    }

    /** Indexes each vertex's in-edges of a new label by {@code since}; false if the engine has no such index. */
    protected boolean createVertexCentricIndex(String label) {
        return false;
    }

    protected GraphTraversal<Vertex, Edge> latestEdges(GraphTraversal<Vertex, Vertex> hub, String label) {
        return hub.inE(label).order().by("since", desc).limit(10);
    }

    public final Graph graph() {
        return Objects.requireNonNull(graph);
    }

    @Override
    public final void open() {
        graph = openGraph();
    }

    @Override
    public void load() throws IOException {
        inBatches(
                IntStream.range(0, data.people()),
                person -> ids.add(addPerson(person).id()));
        loadEdges();
        Files.write(idFile(), ids.stream().map(String::valueOf).toList());
    }

    protected void loadEdges() {
        inBatches(IntStream.range(0, data.edges()), edge -> addEdge("knows", data, edge));
    }

    @Override
    public Optional<Operation> operation(Row row) throws IOException {
        GraphTraversalSource g = graph().traversal();
        return switch (row) {
            case PROPERTY -> query(turn -> start(g, turn).values("name"));
            case INDEX_EQUALITY ->
                query(turn ->
                        g.V().has("person", "name", data.name(data.start(turn))).values("age"));
            case INDEX_RANGE ->
                query(turn -> {
                    int rank = data.rangeStart(turn);
                    return g.V().has("person", "score", between(data.scoreAtRank(rank), data.scoreAtRank(rank + 100)))
                            .values("name");
                });
            // JanusGraph orders by an index only when the query has a condition on its key.
            case INDEX_TOP ->
                query(turn -> g.V().has("person", "score", gte(0.0))
                        .order()
                        .by("score", desc)
                        .limit(10)
                        .values("name"));
            case ONE_HOP -> query(turn -> hops(g, turn, 1).values("name"));
            case EDGE_FILTER ->
                query(turn -> start(g, turn)
                        .outE("knows")
                        .has("since", gt(SocialGraph.MIDDLE_TIME))
                        .inV()
                        .values("name"));
            case TWO_HOPS -> query(turn -> hops(g, turn, 2).dedup().count());
            case FIRST_QUERY, THREE_HOPS ->
                query(turn -> hops(g, turn, 3).dedup().count());
            case FIVE_HOPS -> query(turn -> hops(g, turn, 5).dedup().count());
            case GROUP ->
                query(turn -> hops(g, turn, 2).has("age", gt(40)).groupCount().by("city"));
            case PROJECT ->
                query(turn -> start(g, turn)
                        .as("me")
                        .out("knows")
                        .out("knows")
                        .where(neq("me"))
                        .dedup()
                        .project("name", "degree")
                        .by("name")
                        .by(outE("knows").count()));
            case PATHS -> query(turn -> hops(g, turn, 2).simplePath().path().by("name"));
            case DEGREE -> query(turn -> g.V(ids.get(HUB)).inE("knows").count());
            case TOP_EDGES -> topEdges(g, "knows");
            case TOP_EDGES_INDEXED -> topEdges(g, indexedHubEdges());
            case COUNT -> query(turn -> g.V().hasLabel("person").count());
            case SCAN_GROUP ->
                query(turn -> g.V().has("person", "age", gt(40)).groupCount().by("city"));
            case SCAN_DEGREES ->
                query(turn -> g.V().hasLabel("person")
                        .order()
                        .by(inE("knows").count(), desc)
                        .limit(10)
                        .local(inE("knows").count()));
            case COMMIT -> Optional.of(this::commitPerson);
            case COMMIT_AND_READ ->
                query(turn -> {
                    vertex(data.start(turn)).addEdge("knows", vertex(data.from(turn)), "since", turn);
                    Graphs.commit(graph());
                    return hops(g, turn, 2).dedup().count();
                });
            case API_LOAD -> Optional.of(this::commitBatch);
            case OPEN, BULK_LOAD, SIZE -> Optional.empty();
        };
    }

    @Override
    public final void close() throws Exception {
        graph().close();
    }

    private Optional<Operation> query(IntFunction<Traversal<?, ?>> traversal) {
        return Optional.of(turn -> Graphs.transact(graph(), traversal.apply(turn)));
    }

    private GraphTraversal<Vertex, Vertex> start(GraphTraversalSource g, int turn) {
        return g.V(ids.get(data.start(turn)));
    }

    private GraphTraversal<Vertex, Vertex> hops(GraphTraversalSource g, int turn, int count) {
        GraphTraversal<Vertex, Vertex> traversal = start(g, turn);
        for (int hop = 0; hop < count; hop++) {
            traversal = traversal.out("knows");
        }
        return traversal;
    }

    private Optional<Operation> topEdges(GraphTraversalSource g, String label) {
        return query(turn -> latestEdges(g.V(ids.get(HUB)), label).values("since"));
    }

    /** The hub's in-edges are copied under a label of their own, so that no other row pays for the index or uses it. */
    private String indexedHubEdges() {
        if (!createVertexCentricIndex("follows")) {
            return "knows";
        }
        inBatches(
                IntStream.range(0, data.edges()).filter(edge -> data.to(edge) == HUB),
                edge -> addEdge("follows", data, edge));
        return "follows";
    }

    private List<?> commitPerson(int turn) {
        Vertex person = addPerson(data.people() + turn);
        person.addEdge("knows", vertex(data.from(turn)), "since", turn);
        person.addEdge("knows", vertex(data.to(turn)), "since", turn);
        Graphs.commit(graph());
        return List.of();
    }

    private List<?> commitBatch(int turn) {
        for (int added = 0; added < BATCH_PEOPLE; added++) {
            ids.add(addPerson(ids.size()).id());
        }
        SocialGraph soFar = new SocialGraph(ids.size());
        for (int edge = BATCH_PEOPLE; edge < BATCH; edge++) {
            addEdge("knows", soFar, turn * BATCH + edge);
        }
        Graphs.commit(graph());
        return List.of();
    }

    private void inBatches(IntStream numbers, IntConsumer add) {
        int added = 0;
        for (int number : numbers.toArray()) {
            add.accept(number);
            if (++added % BATCH == 0) {
                Graphs.commit(graph());
            }
        }
        Graphs.commit(graph());
    }

    private Vertex addPerson(int person) {
        return graph().addVertex(
                        T.label,
                        "person",
                        "name",
                        data.name(person),
                        "age",
                        data.age(person),
                        "city",
                        data.city(person),
                        "score",
                        data.score(person));
    }

    private void addEdge(String label, SocialGraph among, int edge) {
        vertex(among.from(edge)).addEdge(label, vertex(among.to(edge)), "since", among.since(edge));
    }

    public final Vertex vertex(int person) {
        return graph().vertices(ids.get(person)).next();
    }

    private Path idFile() {
        return folder.resolve("ids");
    }
}

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.V;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.Schema;
import io.cairngraph.Ttl;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.GraphFactory;

/**
 * A lending library, laid out as a JanusGraph program is: a properties file, a schema with indexes, then transactions.
 * Its one argument is the properties file. It empties the graph that the file names.
 */
public final class Library {
    private Library() {}

    public static void main(String[] arguments) {
        try (CairnGraph graph = (CairnGraph) GraphFactory.open(arguments[0])) {
            graph.jobs().startClearing().await();
            defineSchema(graph.schema());
            GraphTraversalSource g = graph.traversal();
            transact(g, Library::stock);
            lend(g, "Emma", "ann", 3);
            lend(g, "Dracula", "ann", 9);
            lend(g, "Emma", "ben", 12);
            transact(g, Library::report);
        }
    }

    /** There is no management transaction. Each call takes effect at once, and does nothing the second time. */
    private static void defineSchema(Schema schema) {
        schema.declare(LabelSchema.ofVertices("book")
                .with(PropertySchema.of("title", String.class).asRequired())
                .with("year", Integer.class)
                .with(PropertySchema.of("subject", String.class).withCardinality(Cardinality.set)));
        schema.declare(LabelSchema.ofVertices("member")
                .with(PropertySchema.of("card", String.class).asRequired()));
        schema.declare(LabelSchema.ofEdges("borrowed")
                .joining("member", "book")
                .withMultiplicity(Multiplicity.ONE2MANY)
                .with("day", Integer.class));
        schema.declare(LabelSchema.ofEdges("reserved").joining("member", "book"));
        schema.edgeLabel("reserved").setTtl(Ttl.afterLastWrite(Duration.ofDays(14)));

        schema.createIndex(Index.onVertices("member", "card").asUnique());
        schema.createIndex(Index.onVertices("book", "title"));
        schema.createIndex(Index.onVertices("book", "subject", "year"));
        schema.createIndex(Index.onEdges("borrowed", "~from", "day").named("loansByDay"));
        schema.setStrict(true);
    }

    private static void stock(GraphTraversalSource g) {
        addBook(g, "Emma", 1815, "romance", "satire");
        addBook(g, "Frankenstein", 1818, "horror");
        addBook(g, "Dracula", 1897, "horror");
        g.addV("member").property(T.id, "ann").property("card", "A-1").iterate();
        g.addV("member").property(T.id, "ben").property("card", "B-2").iterate();
    }

    private static void addBook(GraphTraversalSource g, String title, int year, String... subjects) {
        Vertex book = g.addV("book").property("title", title).property("year", year).next();
        for (String subject : subjects) {
            book.property("subject", subject);
        }
    }

    /** The multiplicity allows a book one borrower, even if two ask at the same moment. */
    private static void lend(GraphTraversalSource source, String title, String member, int day) {
        try {
            transact(source, g -> g.V().has("book", "title", title)
                    .addE("borrowed")
                    .from(V(member))
                    .property("day", day)
                    .iterate());
            System.out.println(member + " borrows " + title);
        } catch (ConstraintException lentAlready) {
            transact(source, g -> g.V().has("book", "title", title)
                    .addE("reserved")
                    .from(V(member))
                    .iterate());
            System.out.println(member + " reserves " + title);
        }
    }

    private static void report(GraphTraversalSource g) {
        System.out.println("Horror before 1850: "
                + g.V().has("book", "subject", "horror")
                        .has("year", lt(1850))
                        .values("title")
                        .toList());
        System.out.println("Latest loan of card A-1: "
                + g.V().has("member", "card", "A-1")
                        .outE("borrowed")
                        .order()
                        .by("day", desc)
                        .limit(1)
                        .inV()
                        .values("title")
                        .next());
    }

    /** Runs the work again for as long as it loses a race. */
    private static void transact(GraphTraversalSource g, Consumer<GraphTraversalSource> work) {
        while (true) {
            try {
                work.accept(g);
                g.tx().commit();
                return;
            } catch (ConflictException lost) {
                System.err.println(lost.getMessage());
            } finally {
                g.tx().rollback();
            }
        }
    }
}

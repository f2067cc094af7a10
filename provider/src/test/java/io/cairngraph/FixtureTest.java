package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every release must read what the earlier ones wrote. {@link FixtureMaker} says what the stored graph has. */
@Timeout(120)
class FixtureTest {
    private static final Path STORED = Path.of("src/test/resources/io/cairngraph/format-1.zip");

    @TempDir(factory = Scratch.class)
    Path root;

    @Test
    void aGraphOfFormat1OpensWholeAndTakesWrites() throws IOException {
        check(STORED);
    }

    @Test
    void soDoesTheOneThatThisReleaseWouldStore() throws IOException {
        Path zip = root.resolve("new.zip");
        FixtureMaker.make(zip);
        check(zip);
    }

    private void check(Path zip) throws IOException {
        TestFiles.unzip(zip, root);
        Path folder = root.resolve(FixtureMaker.FOLDER);
        try (CairnGraph other = TestGraphs.open(folder, Settings.SPACE, "other")) {
            assertThat(other.traversal().V().label().toList()).containsExactly("only");
            assertThat(other.schema().isStrict()).isTrue();
        }
        try (CairnGraph graph = TestGraphs.open(folder)) {
            Internals.of(graph).engine().sweeper().stop();
            assertThat(FixtureMaker.describe(graph))
                    .containsExactlyElementsOf(Files.readAllLines(root.resolve(FixtureMaker.EXPECTED)));
            assertHasEveryKindOfKey(graph);
            TestGraphs.assertSound(graph);

            GraphTraversalSource g = graph.traversal();
            assertThat(g.V().has("person", "name", "pthree").out().id().next()).isEqualTo(new UUID(4, 4));
            assertThat(g.V("expired", "condemned").toList()).isEmpty();
            assertThat(g.V("a").values("filled").next()).isEqualTo(7);
            g.addV("person").property("name", "pthree").iterate();
            assertThatThrownBy(g.tx()::commit).isInstanceOf(ConstraintException.class);
            g.V().property("touched", true)
                    .addV("visit")
                    .addE("saw")
                    .to(__.V("live"))
                    .iterate();
            g.tx().commit();
            graph.jobs().startSweeping().await();
            TestGraphs.assertSound(graph);
        }
    }

    private static void assertHasEveryKindOfKey(CairnGraph graph) {
        Set<Integer> types = new TreeSet<>();
        Set<Integer> systemKinds = new TreeSet<>();
        Set<Integer> catalogKinds = new TreeSet<>();
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            snapshot.scan(new KeyRange(Bytes.EMPTY, new byte[] {-1}), entry -> {
                byte[] key = entry.key();
                types.add(Keys.type(key));
                if (Keys.type(key) == Keys.SYSTEM) {
                    systemKinds.add(Bytes.intLittle(key, Keys.ITEM_LENGTH));
                } else if (Keys.type(key) == Keys.CATALOG) {
                    catalogKinds.add(Keys.catalogKind(key));
                }
                return true;
            });
        }
        assertThat(types).contains(1, 2, 3, 4, 6, 16, 17, 18, 19, 20, 21);
        assertThat(systemKinds).contains(16, 17, 18, 19);
        assertThat(catalogKinds).contains(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    }
}

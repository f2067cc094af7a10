package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.codec.Values;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder or a configuration that cannot be opened gets an error that names the cause, and no data file changes. */
class RefusedFoldersTest {
    @TempDir(factory = Scratch.class)
    Path root;

    private Path folder;
    private Path space;

    @BeforeEach
    void aClosedGraph() {
        folder = root.resolve("graph");
        space = folder.resolve("spaces/default");
        try (CairnGraph graph = TestGraphs.open(folder)) {
            graph.addVertex("name", "Ada");
            graph.tx().commit();
        }
    }

    @Test
    void aFolderThatThisProgramHasOpen() throws IOException {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            assertRefused("locked, because this program");
            assertThatThrownBy(() -> TestGraphs.open(folder.resolve("../graph")))
                    .hasMessageContaining("locked");
            assertThat(graph.vertices()).hasNext();
        }
    }

    @Test
    void aFolderThatAnotherProcessHasOpen() throws Exception {
        try (ChildJvm holder = ChildJvm.start(Holder.class, folder)) {
            assertThat(holder.readLine()).isEqualTo("open");
            assertRefused("locked by another process");
        }
        TestGraphs.open(folder).close();
    }

    static final class Holder {
        public static void main(String[] arguments) throws IOException {
            try (CairnGraph graph = TestGraphs.open(Path.of(arguments[0]))) {
                System.out.println(graph.vertices().hasNext() ? "open" : "empty");
                System.in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    @Test
    void someoneElsesFolderOrFile() throws IOException {
        folder = Files.createDirectory(root.resolve("photos"));
        Files.writeString(folder.resolve("cat.jpg"), "meow");
        assertRefused("not a Cairn graph, and it is not empty (it has cat.jpg)");

        folder = folder.resolve("cat.jpg");
        assertRefused("it is a file");
    }

    @Test
    void someoneElsesRocksDatabase() throws IOException {
        folder = space;
        assertRefused("not a Cairn graph");
    }

    @Test
    void aNewerFormat() throws IOException {
        Files.writeString(folder.resolve("CAIRN"), "cairn 99\n");
        assertRefused("newer format 99");
    }

    @Test
    void aSpaceOfANewerFormatInAnOlderFolder() throws GuardViolation {
        try (CairnGraph graph = TestGraphs.open(folder)) {
            Commit commit = new Commit();
            commit.writes().put(new byte[] {-1, -1, -1, -1}, Values.utf8("cairn 99"));
            Internals.of(graph).engine().commit(commit);
        }
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> TestGraphs.open(folder)).hasMessageContaining("newer format 99");
        }
    }

    @Test
    void aDamagedMarker() throws IOException {
        Files.write(folder.resolve("CAIRN"), new byte[] {0, -1, 7});
        assertRefused("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT", "MANIFEST-\\d+", "\\d+\\.sst", ".*"})
    void aMissingFile(String names) throws IOException {
        for (Path file : TestFiles.named(space, names)) {
            Files.delete(file);
        }
        assertRefused("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT", "MANIFEST-\\d+", "\\d+\\.sst"})
    void aFileThatIsCutShort(String names) throws IOException {
        TestFiles.cut(TestFiles.named(space, names).get(0), 5);
        assertRefused("damaged");
    }

    @ParameterizedTest
    @CsvSource({
        "cairn.memroy, 1g, Unknown setting cairn.memroy",
        "storage.backend, cql, Unknown setting storage.backend",
        "cairn.memory, lots, 'such as 512m or 2g, but is lots'",
        "cairn.memory, 1k, at least 8m",
        "cairn.sync, perhaps, true or false",
        "cairn.partitions, 0, from 1 to 1024",
        "cairn.defaultCardinality, many, single or list or set",
        "cairn.space, ../up, cannot name a space",
        "cairn.directory, '', is missing"
    })
    void aWrongSetting(String name, String value, String cause) throws IOException {
        folder = root.resolve("new");
        assertRefused(cause, name, value);
    }

    @Test
    void anotherNumberOfPartitions() {
        assertThatThrownBy(() -> TestGraphs.open(folder, Settings.PARTITIONS, 7))
                .hasMessageContaining("made with 1");
        try (CairnGraph graph = TestGraphs.open(folder)) {
            assertThat(graph.traversal().V().values("name").toList()).containsExactly("Ada");
        }
    }

    @Test
    void aSpaceWhoseMakingWasCutShortStartsAgain() throws IOException {
        Files.createFile(folder.resolve("spaces/half.new"));
        Files.createDirectory(folder.resolve("spaces/half"));
        try (CairnGraph graph = TestGraphs.open(folder, Settings.SPACE, "half")) {
            assertThat(graph.vertices()).isExhausted();
        }
    }

    private void assertRefused(String cause, Object... settings) throws IOException {
        Map<Path, Integer> before = dataFiles();

        assertThatThrownBy(() -> TestGraphs.open(folder, settings)).hasMessageContaining(cause);

        assertThat(dataFiles()).isEqualTo(before);
    }

    /** RocksDB's diary and its empty lock hold no data. Reading a lock file would also release this process's lock. */
    private Map<Path, Integer> dataFiles() throws IOException {
        Map<Path, Integer> hashes = new HashMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                if (!file.getFileName().toString().matches("LOG.*|LOCK|.*\\.lock")) {
                    hashes.put(file, Files.isDirectory(file) ? 0 : Arrays.hashCode(Files.readAllBytes(file)));
                }
            }
        }
        return hashes;
    }
}

package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.mapping.Mapping;
import io.cairngraph.loader.suggest.Suggestion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets for Jazzer, each run here on its seeds. Only a refusal may come out. */
class ParsersFuzzTest {
    private static final String TABLE = "id,a,b\n1,2,x;y\n2,1,01/02/2024\n3,NULL,\"1,5\"\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                TABLE,
                "~id,~label,n:Int(single),t:String[]\n1,a;b,2,x\\;y\n",
                "k:ID(S){id-type:long},:LABEL,d:datetime{timezone:UTC},p:point,v:int[]\n1,A,2020-01-01,\"{x:1,y:2}\",1;2\n",
                "_id,_labels,n,_start,_end,_type\n0,:A,[1],,,\n,,,0,0,T\n",
                ",source,target,user_id\n0,a,b,1.0\n",
                "a likes b\nb likes c\n",
                "{\"nodes\":[{\"id\":\"a\"}],\"links\":[{\"source\":0,\"target\":\"a\"}]}",
                "{\"id\":1,\"t_id\":1,\"x\":[1]}\n"
            })
    void headers(String input) {
        assertThatNoException().isThrownBy(() -> Headers.fuzzerTestOneInput(input.getBytes(StandardCharsets.UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{nulls: NULL, tables: {t: {files: t.csv, vertex: {id: id}, edges: [{to: {table: t, column: a}, missing: create}], columns: {b: {split: ';', as: values}}}}, indexes: {label: t, keys: a}}",
                "{tables: {t: {files: '*.csv', header: false, delimiter: ',', vertex: {}, columns: {1: {name: x, epoch: days}, 2: {name: y, decimal: comma}, $3: {name: z, pattern: d/M/yyyy}}}}}"
            })
    void mappings(String input) {
        assertThatNoException().isThrownBy(() -> Mappings.fuzzerTestOneInput(input.getBytes(StandardCharsets.UTF_8)));
    }

    /** A file of any content, as a plain load and a suggestion read it. A suggestion must be a mapping that opens. */
    public static final class Headers {
        private static final Path FILE = scratch("t");

        public static void fuzzerTestOneInput(byte[] input) throws IOException {
            Files.write(FILE, input);
            try (Inputs inputs = new Inputs(List.of(FILE), LoadOptions.NONE)) {
                read(inputs.sources());
            } catch (LoadException refused) {
                assertThat(refused.getMessage()).isNotBlank();
            }
            Suggestion suggestion;
            try {
                suggestion = Suggestion.forFiles(FILE);
            } catch (LoadException refused) {
                return;
            }
            if (suggestion.hasTables() && !suggestion.yaml().contains("table: \"?\"")) {
                read(suggestion.mapping().open(List.of(), null, LoadOptions.NONE, note -> {}));
            }
        }
    }

    /** A mapping of any content, which can reach only one small table. */
    public static final class Mappings {
        private static final Path FILE = scratch("t.csv");

        public static void fuzzerTestOneInput(byte[] input) throws IOException {
            if (Files.notExists(FILE)) {
                Files.writeString(FILE, TABLE);
            }
            try {
                Mapping mapping = Mapping.parse(new String(input, StandardCharsets.UTF_8));
                assertThat(Mapping.of(mapping.toMap()).toMap()).isEqualTo(mapping.toMap());
                if (mapping.database() == null) {
                    read(mapping.open(List.of(FILE), null, LoadOptions.NONE, note -> {}));
                }
            } catch (LoadException refused) {
                assertThat(refused.getMessage()).isNotBlank();
            }
        }
    }

    private static Path scratch(String name) {
        try {
            Path folder = Files.createTempDirectory("cairn-fuzz");
            folder.toFile().deleteOnExit();
            folder.resolve(name).toFile().deleteOnExit();
            return folder.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void read(List<Source> sources) throws IOException {
        try (Workers workers = new Workers(1, () -> {})) {
            for (Source source : sources) {
                source.prepare(workers);
                source.readVertices(new Nowhere());
                source.readEdges(new Nowhere());
            }
        }
    }

    private static final class Nowhere implements Target {
        @Override
        public BulkLoad.Outcome vertex(Object id, List<String> labels, List<Value> values) {
            return BulkLoad.Outcome.ADDED;
        }

        @Override
        public int find(Object id) {
            return 0;
        }

        @Override
        public String labelOf(int vertex) {
            return "vertex";
        }

        @Override
        public List<String> vertexLabels() {
            return List.of();
        }

        @Override
        public boolean vertexIfAbsent(Object id) {
            return true;
        }

        @Override
        public void edge(Object id, String label, Object from, Object to, List<Value> values) {}

        @Override
        public Class<?> declaredClass(ElementKind kind, String label, String key) {
            return null;
        }

        @Override
        public boolean takesBatches() {
            return false;
        }

        @Override
        public EdgeBatch newBatch(int size) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void reject(BadRow row) {}

        @Override
        public void note(String line) {}

        @Override
        public void count(String things) {}

        @Override
        public void worked(long bytes) {}
    }
}

package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.maintenance.Maintenance;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Opens graphs for tests: small, and unsynced unless a setting says otherwise. */
public final class TestGraphs {
    private TestGraphs() {}

    /** @param settings names and values by turns */
    public static Configuration configuration(Path folder, Object... settings) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Graph.GRAPH, CairnGraph.class.getName());
        configuration.setProperty(Settings.DIRECTORY, folder.toString());
        configuration.setProperty(Settings.MEMORY, "64m");
        configuration.setProperty(Settings.SYNC, false);
        for (int i = 0; i < settings.length; i += 2) {
            configuration.setProperty((String) settings[i], settings[i + 1]);
        }
        return configuration;
    }

    public static CairnGraph open(Path folder, Object... settings) {
        return CairnGraph.open(configuration(folder, settings));
    }

    /** What every test should end with. */
    public static void assertSound(CairnGraph graph) {
        assertThat(maintenance(graph).verify().violations()).isEmpty();
    }

    public static Maintenance maintenance(CairnGraph graph) {
        return new Maintenance(graph.engine(), graph.configuration());
    }

    /** Does nothing if the folder is missing. */
    public static void delete(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

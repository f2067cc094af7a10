package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.SpaceHome;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a graph on disk, mixed into every command that opens one. */
final class GraphOptions {
    private static final String DIRECTORY = "cairn.directory";
    private static final String SPACE = "cairn.space";

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder.")
    private @Nullable Path data;

    @Option(names = "--space", paramLabel = "NAME", description = "The space, if not the default one.")
    private @Nullable String space;

    @Option(names = "--config", paramLabel = "FILE", description = "A properties file of settings.")
    private @Nullable Path file;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One setting, such as cairn.memory=2g.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    /** As with {@code --config} and {@code --set}, for a command that has options of its own. */
    static GraphOptions of(@Nullable Path file, Map<String, String> overrides) {
        GraphOptions options = new GraphOptions();
        options.file = file;
        options.overrides = overrides;
        return options;
    }

    /** Opens the space, creating it if need be. The caller closes it. */
    CairnGraph open() {
        return CairnGraph.open(configuration());
    }

    /** Chooses the data folder, unless the user has. */
    void defaultTo(Path directory) {
        if (!allSettings().containsKey(DIRECTORY)) {
            data = directory;
        }
    }

    boolean namesData() {
        return data != null;
    }

    Optional<String> space() {
        return Optional.ofNullable(allSettings().getString(SPACE));
    }

    Path directory() {
        return isOnCluster() ? settings().directory() : Path.of(configuration().getString(DIRECTORY));
    }

    Settings settings() {
        return Settings.of(configuration());
    }

    boolean isOnCluster() {
        return "ignite"
                .equalsIgnoreCase(allSettings().getString(Settings.STORE, "").strip());
    }

    /** As {@link SpaceHome#of}, for work that makes no sense on a new folder. The caller closes it. */
    SpaceHome existingHome() {
        return isOnCluster() ? SpaceHome.of(settings()) : DataFolder.existing(directory());
    }

    /** Opening a mistyped folder or space would make an empty graph, and then call it sound or back it up. */
    void checkSpaceExists() {
        String name = space().orElse(DataFolder.DEFAULT_SPACE);
        try (SpaceHome home = existingHome()) {
            List<String> names = home.spaceNames();
            if (!names.contains(name)) {
                throw new IllegalArgumentException(
                        settings().place() + " has no space " + name + ". It has " + names + ".");
            }
        }
    }

    /** The graph's settings, without those of the server that a shared file may hold. */
    Configuration configuration() {
        Configuration settings = allSettings();
        if (!settings.containsKey(DIRECTORY) && !isOnCluster()) {
            throw new IllegalArgumentException("Name the data folder with --data DIR.");
        }
        settings.subset("cairn.server").clear();
        return settings;
    }

    /** The file's settings, under those of {@code --set}, under {@code --data} and {@code --space}. */
    Configuration allSettings() {
        Configuration settings = new BaseConfiguration();
        settings.setProperty(Graph.GRAPH, CairnGraph.class.getName());
        if (file != null) {
            read(file).forEach((key, value) -> settings.setProperty(key.toString(), value));
        }
        overrides.forEach(settings::setProperty);
        if (data != null) {
            settings.setProperty(DIRECTORY, data.toString());
        }
        if (space != null) {
            settings.setProperty(SPACE, space);
        }
        return settings;
    }

    private static Properties read(Path file) {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }
}

package io.cairngraph;

import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.cache.Memory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** A graph's configuration, checked as a whole before anything is opened. docs/embedding.md describes each setting. */
public record Settings(
        Path directory,
        String space,
        long memory,
        OptionalInt partitions,
        boolean sync,
        boolean optimize,
        Cardinality defaultCardinality,
        Optional<Path> archive,
        Duration archiveKeep,
        String store,
        Map<String, String> storeSettings) {
    public static final String DIRECTORY = "cairn.directory";
    public static final String SPACE = "cairn.space";
    public static final String MEMORY = "cairn.memory";
    public static final String PARTITIONS = "cairn.partitions";
    public static final String SYNC = "cairn.sync";
    public static final String OPTIMIZE = "cairn.optimize";
    public static final String DEFAULT_CARDINALITY = "cairn.defaultCardinality";
    public static final String ARCHIVE = "cairn.archive";
    public static final String ARCHIVE_KEEP = "cairn.archive.keep";
    public static final String STORE = "cairn.store";

    private static final List<String> NAMES = List.of(
            DIRECTORY, SPACE, MEMORY, PARTITIONS, SYNC, OPTIMIZE, DEFAULT_CARDINALITY, ARCHIVE, ARCHIVE_KEEP, STORE);
    private static final String EMBEDDED = "rocksdb";
    private static final String IGNITE = "ignite";
    private static final String IGNITE_PREFIX = "cairn.ignite.";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?");
    private static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,4}) ?([smhd])");
    private static final long LEAST_MEMORY = 8 << 20;
    private static final int MAX_PARTITIONS = 1024;

    /** Throws {@link IllegalArgumentException} for a setting that is unknown, missing or has a wrong value. */
    public static Settings of(Configuration configuration) {
        String store = choice(configuration, STORE, EMBEDDED, IGNITE);
        Map<String, String> storeSettings = new TreeMap<>();
        configuration.getKeys().forEachRemaining(name -> {
            if (name.startsWith(IGNITE_PREFIX)) {
                if (store.equals(EMBEDDED)) {
                    throw new IllegalArgumentException("The setting " + name + " needs " + STORE + "=" + IGNITE + ".");
                }
                storeSettings.put(
                        name,
                        String.join(",", configuration.getStringArray(name)).strip());
            } else if (!NAMES.contains(name) && !name.startsWith("gremlin.")) {
                throw new IllegalArgumentException(
                        "Unknown setting " + name + ". The settings are " + String.join(", ", NAMES) + ".");
            }
        });
        String space = text(configuration, SPACE).orElse(DataFolder.DEFAULT_SPACE);
        DataFolder.checkSpaceName(space);
        Optional<Path> archive =
                text(configuration, ARCHIVE).filter(folder -> !folder.isEmpty()).map(Path::of);
        return new Settings(
                text(configuration, DIRECTORY)
                        .filter(directory -> !directory.isEmpty())
                        // On a cluster it holds nothing that cannot be made again.
                        .or(() -> store.equals(EMBEDDED)
                                ? Optional.empty()
                                : Optional.of(System.getProperty("java.io.tmpdir")))
                        .map(Path::of)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "The setting " + DIRECTORY + " is missing: it names the graph's folder.")),
                space,
                text(configuration, MEMORY).map(Settings::size).orElseGet(Memory::defaultBytes),
                text(configuration, PARTITIONS).stream()
                        .mapToInt(Settings::partitionCount)
                        .findFirst(),
                Boolean.parseBoolean(choice(configuration, SYNC, "true", "false")),
                Boolean.parseBoolean(choice(configuration, OPTIMIZE, "true", "false")),
                Cardinality.valueOf(choice(configuration, DEFAULT_CARDINALITY, "single", "list", "set")),
                archive,
                duration(ARCHIVE_KEEP, text(configuration, ARCHIVE_KEEP).orElse("7d")),
                store,
                storeSettings);
    }

    public boolean isOnCluster() {
        return !store.equals(EMBEDDED);
    }

    /** Where the graph is, for a message. */
    public String place() {
        return storeSettings.getOrDefault(IGNITE_PREFIX + "nodes", directory.toString());
    }

    @Override
    public String toString() {
        // The generated form would print a cluster's password.
        return "Settings[" + place() + ", " + space + "]";
    }

    private static Optional<String> text(Configuration configuration, String name) {
        Object value = configuration.getProperty(name);
        if (value instanceof Collection<?>) {
            throw invalid(name, value, "given once");
        }
        return Optional.ofNullable(value instanceof String ? configuration.getString(name) : value)
                .map(each -> each.toString().strip());
    }

    /** The first of the allowed values is the default. */
    private static String choice(Configuration configuration, String name, String... allowed) {
        String value = text(configuration, name).orElse(allowed[0]).toLowerCase(Locale.ROOT);
        if (!List.of(allowed).contains(value)) {
            throw invalid(name, value, String.join(" or ", allowed));
        }
        return value;
    }

    private static long size(String text) {
        Matcher matcher = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        double bytes = !matcher.matches()
                ? 0
                : Math.scalb(
                        Double.parseDouble(matcher.group(1)),
                        matcher.group(2) == null ? 0 : 10 * ("kmgt".indexOf(matcher.group(2)) + 1));
        if (bytes < LEAST_MEMORY) {
            throw invalid(MEMORY, text, "a size of at least 8m, such as 512m or 2g");
        }
        return (long) bytes;
    }

    private static Duration duration(String name, String text) {
        Matcher matcher = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw invalid(name, text, "a time such as 30s, 15m, 12h or 7d");
        }
        return Duration.parse((matcher.group(2).equals("d") ? "P" : "PT") + matcher.group(1) + matcher.group(2));
    }

    private static int partitionCount(String text) {
        int count = text.matches("\\d{1,4}") ? Integer.parseInt(text) : 0;
        if (count < 1 || count > MAX_PARTITIONS) {
            throw invalid(PARTITIONS, text, "a number from 1 to " + MAX_PARTITIONS);
        }
        return count;
    }

    private static IllegalArgumentException invalid(String name, Object value, String expected) {
        return new IllegalArgumentException("The setting " + name + " must be " + expected + ", but is " + value + ".");
    }
}
